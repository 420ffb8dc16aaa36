"""The one process of a profile that has the quick page: it holds the hot key, and answers the command.

Every editor has a `Host`. The first to get the lock serves, and another takes over when that one ends.
"""

from functools import cached_property, partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from predictive_editor.errors import UserError
from predictive_editor.storage.locks import Lock
from predictive_editor.system import IS_WINDOWS
from predictive_editor.ui.background import LatestJob, describe
from predictive_editor.ui.banner import Banner, Choices
from predictive_editor.ui.quick.calling import call_or_claim, host_lock, quick_folder
from predictive_editor.ui.quick.delivery import Delivery
from predictive_editor.ui.quick.hot_key import HOT_KEY, HotKey
from predictive_editor.ui.quick.key_dialog import KeyDialog
from predictive_editor.ui.quick.last_sent import LastSent
from predictive_editor.ui.quick.listener import Listener
from predictive_editor.ui.quick.notice import Notice
from predictive_editor.ui.quick.page import QuickPage
from predictive_editor.ui.quick.win32 import Desktop, Place
from predictive_editor.ui.settings import Settings
from predictive_editor.ui.timers import delayed
from predictive_editor.ui.workspace import Workspace

_FOLLOW_MILLISECONDS = 1000
_READING_MILLISECONDS = 1200


def system_desktop() -> Desktop | None:
    """None where a program can neither hold a key nor paste into another."""
    return Desktop() if IS_WINDOWS else None


class Host(QObject):
    began_serving = Signal()

    def __init__(self, settings: Settings, editor: Workspace | None, lock: Lock | None = None) -> None:
        """`editor` is that of the main window, if this process has one. `lock` may be held already."""
        super().__init__(editor)
        self._settings, self._editor, self._folder = settings, editor, quick_folder()
        self._lock, self._desktop = lock or host_lock(), system_desktop()
        self.is_serving = False
        self._place: Place | None = None  # that had the caret when the hot key was pressed
        self._hot_key = HotKey(self._desktop, self.open_from_caret) if self._desktop else None
        self._refused_key: tuple[str, Banner] | None = None
        self._listener = Listener(self._folder, self)
        self._listener.called.connect(self.open)
        self._calling = LatestJob(self)
        self._calling.failed.connect(lambda cause: self._complain(f"Could not open the quick page: {cause}."))
        self._delivery = Delivery(self._desktop, lambda: self.page.sending_key.is_held, self)
        self._delivery.page_may_close.connect(self._close_page)
        self._delivery.left_on_clipboard.connect(self._tell)
        self._closing_later = delayed(self, _READING_MILLISECONDS, lambda: self.page.close())
        self._timer = QTimer(self, interval=_FOLLOW_MILLISECONDS)
        self._timer.timeout.connect(self._follow)

    @cached_property
    def page(self) -> QuickPage:
        page = QuickPage(self._settings, self._folder, self._editor)
        page.sent.connect(lambda: self._delivery.start(self._place))
        page.dismissed.connect(self._go_back)
        page.workspace.edited.connect(self._closing_later.stop)
        if self._desktop:
            page.workspace.add_action("File", "Quick page’s &key…", self.choose_key)
        return page

    @cached_property
    def notice(self) -> Notice:
        return Notice()

    @property
    def is_in_use(self) -> bool:
        """Whether the page is open, or a sent text is still on its way."""
        is_showing = self._is_page_open or (self._has("notice") and self.notice.isVisible())
        return is_showing or self._delivery.is_busy or self._calling.is_busy

    def start(self) -> None:
        self._timer.start()
        self._follow()

    def stop(self) -> None:
        """Keeps the draft, and leaves the page to the next host."""
        for timer in (self._timer, self._closing_later):
            timer.stop()
        self._calling.cancel()
        self._delivery.cancel()
        self._listener.close()
        if self._hot_key:
            self._hot_key.hold("")
        if self._has("page"):
            self.page.shut_down()
        if self._has("notice"):
            self.notice.hide()
        self._lock.release()
        self.is_serving = False

    def open(self) -> None:
        """Opens the page, here or in the process that has it. Its text will stay on the clipboard."""
        if self.is_serving:
            self._present(self._place if self._is_page_open else None)
        elif not self._calling.is_busy:
            self._calling.run(partial(call_or_claim, self._lock), self._on_called)

    def open_from_caret(self) -> None:
        """Opens the page, whose text will go to where the caret is now."""
        place = self._desktop.place() if self._desktop else None
        is_in_page = self._is_page_open and self.page.isActiveWindow()
        self._present(self._place if is_in_page else place)

    def choose_key(self) -> None:
        if self._desktop:
            parent = QApplication.activeWindow() or self._front.window
            KeyDialog(parent, self._settings, self._desktop).open()

    @property
    def _front(self) -> Workspace:
        return self._editor or self.page.workspace

    @property
    def _is_page_open(self) -> bool:
        return self._has("page") and self.page.is_open

    def _has(self, part: str) -> bool:
        """Whether a part that is made at its first use has been."""
        return part in vars(self)

    def _on_called(self, has_opened: bool) -> None:
        if not has_opened:
            self.start()
            self._present(None)

    def _present(self, place: Place | None) -> None:
        self._delivery.cancel()
        self._closing_later.stop()
        self._place = place
        if self._has("notice"):
            self.notice.hide()
        self.page.present(place.title if place else None)
        if question := QApplication.activeModalWidget():  # no window of ours takes a key until it is answered
            question.raise_()
            question.activateWindow()

    def _follow(self) -> None:
        try:
            if not self.is_serving and not self._calling.is_busy and self._lock.acquire():
                self.is_serving = True
                self.began_serving.emit()
                self._listener.listen()
        except OSError as error:
            self._complain(f"The quick page cannot be opened from other programs: {describe(error)}")
        if self.is_serving:
            LastSent(self._folder).expire()
            self._hold_key()

    def _hold_key(self) -> None:
        """A key that another program has is asked for again and again, and complained of once."""
        if self._hot_key is None:
            return
        self._settings.follow(HOT_KEY)  # it may have been chosen in another window
        key, refusal = self._settings.get(HOT_KEY), ""
        try:
            self._hot_key.hold(key)
        except UserError as error:
            refusal = f"{error} The quick page has no key until you choose another."
        if self._refused_key and (not refusal or self._refused_key[0] != key):
            self._refused_key[1].dismiss()
            self._refused_key = None
        if refusal and not self._refused_key:
            self._refused_key = key, self._complain(refusal, {"Choose a key…": self.choose_key})

    def _complain(self, message: str, choices: Choices | None = None) -> Banner:
        if self._editor is None and not self.page.isVisible() and not _is_wayland():
            self.notice.say(message, self.page.screen())
        return self._front.show_banner(message, choices, is_problem=True)

    def _go_back(self) -> None:
        if self._desktop and self._place:
            self._desktop.bring_forward(self._place)

    def _tell(self, message: str) -> None:
        if _is_wayland():  # where a second window would take the focus, the page says it before it closes
            self.page.say_in_empty_text(message)
            self._closing_later.start()
        else:
            self.notice.say(message, self.page.screen())

    def _close_page(self) -> None:
        if not self._closing_later.isActive():
            self.page.close()


def _is_wayland() -> bool:
    return QGuiApplication.platformName().startswith("wayland")
