//! A player at a window, who can read it, click it and type in it.

use std::{
    cell::Cell,
    fs::{self, File},
    path::{Path, PathBuf},
};

use super::{
    desktop::{Desktop, Frame},
    widget::Widget,
    *,
};

/// A control that keeps its place for this long is at rest.
const TWO_FRAMES: Duration = Duration::from_millis(50);

/// GTK takes two clicks that are this near for a double click, whose second half a new screen ignores.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(400);
const DOUBLE_CLICK_PIXELS: i32 = 5;

pub struct Client {
    process: Process,
    pub(super) desktop: Desktop,
    window: i32,
    last_click: Cell<Option<(Point, Instant)>>,
}

impl Client {
    /// Opens the client on a desktop of its own, with its files under `data`.
    pub fn open(data: &Path, language: &str, flags: &[&str]) -> Self {
        Self::open_on(Desktop::new(), data, language, flags)
    }

    pub fn on_screen(size: (i32, i32), data: &Path, language: &str, flags: &[&str]) -> Self {
        Self::open_on(Desktop::of_size("x11", size), data, language, flags)
    }

    pub fn on_wayland(data: &Path, flags: &[&str]) -> Self {
        Self::open_on(Desktop::of_kind("wayland"), data, "en", flags)
    }

    /// Opens the client on a desktop that asks for no animations.
    pub fn without_motion(data: &Path, flags: &[&str]) -> Self {
        let desktop = Desktop::of_kind("x11");
        let newest = std::env::var_os("HOILANG_GTK").is_some();
        let setting = if newest { "gtk-interface-reduced-motion=reduce" } else { "gtk-enable-animations=false" };
        desktop.configure_gtk("settings.ini", &format!("[Settings]\n{setting}\n"));
        Self::open_on(desktop, data, "en", flags)
    }

    pub(super) fn open_on(desktop: Desktop, data: &Path, language: &str, flags: &[&str]) -> Self {
        let mut command = desktop.command(&program("hoilang"));
        command.args(flags);
        Self::start(desktop, command, data, language)
    }

    /// Opens the client on a system whose only certificate authority is in that file.
    pub fn trusting(authority: &Path, data: &Path, flags: &[&str]) -> Self {
        Self::behind_proxy("", authority, data, flags)
    }

    pub fn behind_proxy(proxy: &str, authority: &Path, data: &Path, flags: &[&str]) -> Self {
        let desktop = Desktop::new();
        let mut command = desktop.command(&program("hoilang"));
        command.args(flags).env("SSL_CERT_FILE", authority).env("HTTPS_PROXY", proxy);
        Self::start(desktop, command, data, "en")
    }

    #[allow(dead_code, reason = "the benchmark needs it")]
    pub fn logging(filter: &str, data: &Path, flags: &[&str]) -> Self {
        let desktop = Desktop::new();
        let mut command = desktop.command(&program("hoilang"));
        command.args(flags).env("RUST_LOG", filter);
        Self::start(desktop, command, data, "en")
    }

    pub fn rendering_with(renderer: &str, data: &Path, flags: &[&str]) -> Self {
        let desktop = Desktop::of_kind("x11");
        let mut command = desktop.command(&program("hoilang"));
        command.args(flags).env("GSK_RENDERER", renderer);
        Self::start(desktop, command, data, "en")
    }

    /// Opens the client where DejaVu is the only font.
    pub fn without_chinese_fonts(data: &Path) -> Self {
        let desktop = Desktop::new();
        let settings = desktop.folder.path().join("fonts.conf");
        let font = Command::new("fc-match").args(["-f", "%{file}", "DejaVu Sans"]).output().unwrap();
        let font = PathBuf::from(String::from_utf8(font.stdout).unwrap());
        fs::write(
            &settings,
            format!(
                "<fontconfig><dir>{}</dir><cachedir prefix='xdg'>fonts</cachedir></fontconfig>",
                font.parent().unwrap().display()
            ),
        )
        .unwrap();
        let mut command = desktop.command(&program("hoilang"));
        command.env("FONTCONFIG_FILE", settings);
        Self::start(desktop, command, data, "en")
    }

    pub(super) fn start(desktop: Desktop, mut command: Command, data: &Path, language: &str) -> Self {
        command.env("XDG_DATA_HOME", data).env("LANGUAGE", language);
        if command.get_envs().all(|(name, _)| name != "RUST_LOG") {
            command.env("RUST_LOG", "warn,hoilang=debug");
        }
        let process = Process::start(command.stderr(File::create(desktop.folder.path().join("log")).unwrap()));
        // A file's dialog may be open already, and is the younger window.
        let window = poll(|| desktop.screen.windows("hoilang").iter().map(|frame| frame.id).min()).unwrap();
        let client = Self { process, desktop, window, last_click: Cell::new(None) };
        client.fill_screen();
        client
    }

    /// Opens the client and enters a hall as a new guest.
    pub fn guest(data: &Path, address: &str, name: &str) -> Self {
        let client = Self::open(data, "en", &["--server", address, "--profile", name]);
        client.click("Enter as a guest");
        client.sees("Create room");
        client
    }

    #[allow(dead_code, reason = "the benchmark needs it")]
    pub fn id(&self) -> u32 {
        self.process.0.id()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.desktop.folder.path().join("log")).unwrap()
    }

    pub fn fill_screen(&self) {
        let (width, height) = self.desktop.screen.size();
        self.resize(width, height);
    }

    #[track_caller]
    pub fn resize(&self, width: i32, height: i32) {
        self.desktop.screen.shape(self.window, width, height);
        self.desktop.screen.focus(self.window);
        let laid_out =
            || Widget::windows(&self.desktop.bus)?.first()?.area().filter(|area| (area.2 - width).abs() <= 20);
        assert!(poll(laid_out).is_some(), "the window kept its size");
    }

    pub fn frame(&self) -> Frame {
        poll(|| self.desktop.screen.windows("hoilang").into_iter().find(|frame| frame.id == self.window)).unwrap()
    }

    pub fn script(&self, script: &str) {
        self.desktop.screen.script(script);
    }

    /// The names of all that the topmost window shows.
    pub fn texts(&self) -> Vec<String> {
        poll(|| Widget::all(&self.desktop.bus))
            .unwrap()
            .0
            .into_iter()
            .filter(|widget| !widget.is_announcer())
            .map(|widget| widget.name)
            .collect()
    }

    #[track_caller]
    pub fn sees(&self, text: &str) {
        let says_it = |widget: &Widget| widget.name.contains(text) && !widget.is_announcer();
        if poll(|| Widget::find(&self.desktop.bus, says_it)).is_none() {
            self.give_up(text);
        }
    }

    /// Reads the label that now holds this text, quickly enough to catch words that pass.
    #[track_caller]
    pub fn follow(&self, text: &str) -> impl Fn() -> String + use<> {
        let says_it = |widget: &Widget| widget.name.contains(text) && !widget.is_announcer();
        let label = poll(|| Widget::find(&self.desktop.bus, says_it)).unwrap_or_else(|| self.give_up(text));
        move || label.clone().with_name().unwrap().name
    }

    #[track_caller]
    pub fn loses_sight_of(&self, text: &str) {
        eventually(&format!("{text:?} went"), || !self.texts().iter().any(|name| name.contains(text)));
    }

    /// The centres of the controls whose names pass, once there are some and they are at rest.
    #[track_caller]
    pub fn places(&self, what: &str, wanted: impl Fn(&str) -> bool) -> Vec<(String, Point)> {
        let at_rest = poll(|| {
            let controls = self.controls(&wanted)?;
            let first = controls.centres().filter(|places| !places.is_empty())?;
            thread::sleep(TWO_FRAMES);
            controls.centres().filter(|second| *second == first)
        });
        at_rest.unwrap_or_else(|| self.give_up(what))
    }

    #[track_caller]
    pub fn place(&self, name: &str) -> Point {
        self.places(name, |found| found == name)[0].1
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_at(self.place(name));
    }

    /// For a button that may go dead at any moment.
    /// Says whether it was.
    pub fn click_if_it_can_be(&self, name: &str) -> bool {
        let places = self.controls(|found| found == name).and_then(|found| found.centres());
        places.into_iter().flatten().next().map(|(_, place)| self.click_at(place)).is_some()
    }

    pub fn width_of(&self, wanted: impl Fn(&str) -> bool) -> i32 {
        poll(|| Widget::find(&self.desktop.bus, |widget| wanted(&widget.name))?.area()).unwrap().2
    }

    /// The corner, width and height of the first widget whose name starts so.
    pub fn area_of(&self, start: &str) -> (i32, i32, i32, i32) {
        let is_it = |widget: &&Widget| widget.name.starts_with(start) && !widget.is_announcer();
        poll(|| Widget::all(&self.desktop.bus)?.0.iter().find(is_it)?.area()).unwrap_or_else(|| self.give_up(start))
    }

    /// Gives the topmost window the keyboard, as a window manager would.
    pub fn focus(&self) {
        self.desktop.screen.focus(self.dialog().map_or(self.window, |dialog| dialog.id));
    }

    pub fn click_at(&self, Point(x, y): Point) {
        let is_near =
            |&(Point(last_x, last_y), _): &_| (x - last_x).abs().max((y - last_y).abs()) <= DOUBLE_CLICK_PIXELS;
        if let Some((_, then)) = self.last_click.get().filter(is_near) {
            thread::sleep(DOUBLE_CLICK_TIME.saturating_sub(then.elapsed()));
        }
        self.script(&format!("mousemove {x} {y} click 1"));
        self.last_click.set(Some((Point(x, y), Instant::now())));
    }

    /// Replaces what a box holds. A line break in the text presses Enter.
    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        // A number's box has its buttons from the middle on.
        let Point(x, y) = self.place(name);
        self.click_at(Point(x - 25, y));
        self.focus();
        self.script("key ctrl+a BackSpace");
        self.desktop.screen.type_text(text);
    }

    /// Opens the main menu and goes down to an item, by keys.
    #[track_caller]
    pub fn choose_from_menu(&self, item: &str) {
        self.focus();
        self.script("key F10");
        self.sees(item);
        self.reach("Down", item);
        self.script("key Return");
    }

    /// Presses buttons in the popup that has just opened. AT-SPI does not say where a popup is.
    pub fn choose_in_popup(&self, names: &[&str]) {
        for name in names {
            let is_it =
                |widget: &Widget| widget.name.ends_with(name) && widget.role() != "label" && widget.area().is_some();
            poll(|| Widget::all(&self.desktop.bus)?.0.into_iter().find(is_it)?.press()).unwrap();
        }
    }

    pub fn quit(&self) {
        self.desktop.screen.focus(self.window);
        self.script("key ctrl+q");
    }

    #[track_caller]
    pub fn exits(&mut self) {
        assert!(poll(|| self.process.0.try_wait().unwrap()).is_some_and(|status| status.success()), "{}", self.log());
    }

    /// Takes a screenshot if `make screenshots` has asked for them.
    pub fn photograph(&self, name: &str) {
        if let Some(folder) = std::env::var_os("HOILANG_SCREENSHOTS").map(PathBuf::from) {
            fs::create_dir_all(&folder).unwrap();
            // Only for the picture's sake: buttons fade between their states.
            thread::sleep(Duration::from_millis(400));
            self.desktop.screen.photograph(&folder.join(format!("{name}.png")));
        }
    }

    /// What a camera reads from the QR code on the screen.
    pub fn scan(&self) -> String {
        let picture = self.desktop.folder.path().join("scanned.png");
        let read = || {
            self.desktop.screen.photograph(&picture);
            let output = self.desktop.command("zbarimg").args(["--raw", "--nodbus"]).arg(&picture).output().unwrap();
            output.status.success().then(|| String::from_utf8(output.stdout).unwrap().trim().to_owned())
        };
        poll(read).unwrap_or_else(|| self.give_up("a QR code"))
    }

    /// How light the screen is around there, from 0 to 255. Only on X11.
    pub fn grey_at(&self, Point(x, y): Point) -> u8 {
        let path = self.desktop.folder.path().join("screen.png");
        self.desktop.screen.photograph(&path);
        let mut reading = Command::new("convert");
        reading.arg(path).args([
            "-crop",
            &format!("17x17+{}+{}", x - 8, y - 8),
            "-scale",
            "1x1",
            "-colorspace",
            "gray",
            "-depth",
            "8",
            "gray:-",
        ]);
        reading.output().unwrap().stdout[0]
    }

    fn controls(&self, wanted: impl Fn(&str) -> bool) -> Option<Controls> {
        let (mut widgets, in_dialog) = Widget::all(&self.desktop.bus)?;
        let window = widgets.remove(0);
        widgets.retain(|widget| {
            wanted(&widget.name) && widget.role() != "label" && !widget.is_announcer() && widget.is_sensitive()
        });
        widgets.first()?;
        let frame = if in_dialog { self.dialog()? } else { self.frame() };
        Some(Controls { frame, window, widgets })
    }

    fn dialog(&self) -> Option<Frame> {
        self.desktop.screen.windows("hoilang").into_iter().find(|frame| frame.id != self.window)
    }

    #[track_caller]
    pub(super) fn give_up(&self, what: &str) -> ! {
        self.photograph(&format!("failure-{}", thread::current().name().unwrap_or_default()));
        let shown: Vec<String> = self
            .texts()
            .into_iter()
            .filter(|name| !name.is_empty() && !name.starts_with("Gtk") && !name.starts_with("Adw"))
            .collect();
        panic!("{what:?} never showed among {shown:?}");
    }
}

/// Some of one window's controls.
struct Controls {
    frame: Frame,
    window: Widget,
    widgets: Vec<Widget>,
}

impl Controls {
    fn centres(&self) -> Option<Vec<(String, Point)>> {
        let Point(left, top) = self.frame.corner(self.window.area()?);
        let centre = |(x, y, width, height): (i32, i32, i32, i32)| Point(left + x + width / 2, top + y + height / 2);
        Some(self.widgets.iter().filter_map(|control| Some((control.name.clone(), centre(control.area()?)))).collect())
    }
}

impl Frame {
    /// Where a window's content begins on the screen, inside its even border.
    fn corner(self, (x, y, width, height): (i32, i32, i32, i32)) -> Point {
        // Later GTKs put the window at minus its border, and leave the border out of every place twice.
        Point(self.x + (self.width - width) / 2 - 2 * x, self.y + (self.height - height) / 2 - 2 * y)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let log = self.log();
        // GIO warns that this desktop has no notification service.
        let complaint = log
            .lines()
            .filter(|line| !line.contains("unable to send notifications"))
            .find(|line| ["-WARNING", "CRITICAL", "panicked"].iter().any(|word| line.contains(word)));
        if thread::panicking() {
            eprint!("{log}");
        }
        assert!(thread::panicking() || complaint.is_none(), "{complaint:?} in\n{log}");
    }
}
