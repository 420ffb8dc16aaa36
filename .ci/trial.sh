# What the trials of the two installers share. Each defines `editor`, which runs the installed command.
# shellcheck shell=bash
cd "$(dirname "$0")/.." || exit
clone=$PWD
scratch=$(mktemp -d)
patience=600 # seconds, for any one step
trap 'echo "FAILED with $? at line $LINENO: $BASH_COMMAND" >&2' ERR

step() { printf -- '-- %s (at %d s)\n' "$1" "$SECONDS"; }

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Installs those of these Debian packages that are missing.
need() {
    if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" != $# ]; then
        local as_root
        as_root=$([ "$(id -u)" = 0 ] || echo sudo)
        $as_root apt-get update -qq
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq \
            --no-install-recommends "$@" >/dev/null
    fi
}

# Waits until a command succeeds.
await() {
    local end=$((SECONDS + patience))
    until "$@"; do
        [ $SECONDS -lt $end ] || fail "waited in vain for: $*"
        sleep 0.3
    done
}

# Sets `installer`. Given a wheel, it builds one of this kind; given an installer, it takes that.
obtain_installer() {
    installer=$2
    if [[ $2 == *.whl ]]; then
        step "Build"
        timeout 1200 python3 -m tools.installers "$1" "$scratch/built" --quick --wheel "$2"
        installer=$(echo "$scratch"/built/*)
    fi
}

start_display() {
    Xvfb -displayfd 3 -screen 0 1280x800x24 -nolisten tcp -noreset 3>"$scratch/display" &>/dev/null &
    await test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
    openbox &>/dev/null &
    await xdotool get_num_desktops &>/dev/null
}

stop_jobs() {
    jobs -p | xargs -r kill 2>/dev/null || true
}

# Fails unless the command's output holds the text.
says() {
    local text=$1 said
    shift
    said=$("$@") || fail "$* ended with $?: $said"
    [[ $said == *"$text"* ]] || fail "$* did not say '$text', but: $said"
}

remembers_the_sample() { says Turtle editor suggest --limit 1 "said the Mock "; }

use_the_network() {
    step "Download the English network, and use it"
    says "is ready" editor network download
    local plain neural
    plain=$(editor suggest "The capital of France is ")
    neural=$(editor suggest --neural "The capital of France is ")
    [[ $neural == *%* && $neural != "$plain" ]] || fail "the network changed nothing: $neural"
}

find_window() { window=$(timeout 20 xdotool search --onlyvisible --name "$1" 2>/dev/null | head -1) && [ -n "$window" ]; }

is_closed() { ! find_window "$1"; }

# Nothing outside the window tells when it has a suggestion, so this types afresh until Tab has taken one.
takes_a_suggestion() {
    timeout 20 xdotool windowactivate --sync "$window" key ctrl+a type --delay 40 "said the Mock " || return
    sleep 2
    xdotool key Tab ctrl+s
    sleep 2
    grep -qix "said the Mock Turtle *" "$1"
}

# The window must be opening with this file, which is empty.
write_in_window() {
    await find_window "$(basename "$1")"
    await takes_a_suggestion "$1"
}

close_window() {
    timeout 20 xdotool windowactivate --sync "$window" key alt+F4
    await is_closed "$(basename "$1")"
}

checksums() { (cd "$1" && find . -type f -print0 | sort -z | xargs -0 sha256sum); }
