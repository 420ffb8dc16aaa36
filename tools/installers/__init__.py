"""Builds the installers, each with a Python of its own. Run it on Debian or Ubuntu for x86-64."""
