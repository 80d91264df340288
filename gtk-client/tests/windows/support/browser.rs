//! A player in a browser, with a finger or a mouse. An error in its console fails the test.

use std::{fs, path::PathBuf};

use serde_json::Value;

use super::{devtools::DevTools, *};

/// A width, a height, and whether it is touched.
pub type Device = (i32, i32, bool);
pub type Spot = (f64, f64);

pub const PHONE: Device = (360, 740, true);
pub const DESKTOP: Device = (1366, 768, false);

const TRIES: usize = 3;

/// The controls of that name.
const NAMED: &str = "name => [...document.querySelectorAll('button:enabled, a, input')]
    .filter(one => (one.ariaLabel ?? one.textContent).replace('‹ ', '').trim() === name)";

/// The centre of the first of these controls that can be pressed. `window.tapped` then tells how the next tap goes.
/// News may move the control meanwhile, and a tap that misses for that reason is kept from whatever it hits.
const AIM: &str = "controls => document.readyState === 'complete' && controls.values()
    .map(one => {
        one.scrollIntoView({block: 'nearest'});
        const {x, y, width, height} = one.getClientRects()[0] ?? new DOMRect();
        const centre = [x + width / 2, y + height / 2];
        return one.contains(document.elementFromPoint(...centre)) && {one, centre};
    })
    .filter(Boolean)
    .map(({one, centre}) => {
        window.tapped = 'not yet';
        addEventListener('click', event => {
            window.tapped = one.contains(event.target) ? 'hit' : 'missed';
            window.tapped === 'missed' && (event.preventDefault(), event.stopPropagation());
        }, {capture: true, once: true});
        return centre;
    })
    .next().value";

/// The controls that are elsewhere while the pictures are on their way.
const MOVED_BY_ART: &str = "(() => {
    const controls = [...document.querySelectorAll('button, a, input')];
    const places = () => controls.map(one => Math.round(one.getBoundingClientRect().bottom));
    const loaded = places();
    const pairs = [...document.images].map(image => {
        const {className, alt, hidden, style: {cssText: style}} = image;
        const late = Object.assign(new Image(), {className, alt, hidden, style, loading: 'lazy', src: `${image.src}?late`});
        image.replaceWith(late);
        return [late, image];
    });
    const waiting = places();
    pairs.forEach(([late, image]) => late.replaceWith(image));
    return controls.filter((_, at) => Math.abs(loaded[at] - waiting[at]) > 1).map(one => one.ariaLabel ?? one.textContent);
})()";

pub struct Browser {
    pub tools: DevTools,
    is_touched: bool,
}

impl Browser {
    pub fn new(device: Device, language: &str) -> Self {
        let browser = Self { tools: DevTools::start(language), is_touched: device.2 };
        browser.tools.call("Emulation.setTouchEmulationEnabled", json!({"enabled": device.2, "maxTouchPoints": 5}));
        browser.resize(device.0, device.1);
        browser
    }

    /// Enters an English-speaking browser as a new guest.
    pub fn guest(device: Device, address: &str, name: &str) -> Self {
        let browser = Self::new(device, "en");
        browser.go(&format!("http://{address}/play"));
        browser.fill("Your name", name);
        browser.press("Enter as a guest");
        browser.sees("Quick match");
        browser
    }

    pub fn resize(&self, width: i32, height: i32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": self.is_touched});
        self.tools.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn go(&self, address: &str) {
        self.tools.call("Page.navigate", json!({"url": address}));
    }

    pub fn reload(&self) {
        self.read("window.isOld = true");
        self.tools.call("Page.reload", json!({}));
        eventually("the page was loaded again", || self.read("!window.isOld") == true);
    }

    pub fn read(&self, script: &str) -> Value {
        let asked = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        self.tools.call("Runtime.evaluate", asked)["result"]["value"].take()
    }

    pub fn text(&self) -> String {
        self.read("document.body.innerText").as_str().unwrap_or_default().to_owned()
    }

    /// The text in the page's first frame, which the page itself may not be allowed to read.
    pub fn framed_text(&self) -> String {
        let tree = self.tools.call("Page.getFrameTree", json!({}));
        let frame = &tree["frameTree"]["childFrames"][0]["frame"]["id"];
        let world = self.tools.call("Page.createIsolatedWorld", json!({"frameId": frame}));
        let asked = json!({"expression": "document.body.innerText", "contextId": world["executionContextId"]});
        self.tools.call("Runtime.evaluate", asked)["result"]["value"].as_str().unwrap_or_default().to_owned()
    }

    #[track_caller]
    pub fn sees(&self, text: &str) {
        assert!(poll(|| self.text().contains(text).then_some(())).is_some(), "no {text:?} in {:?}", self.text());
    }

    #[track_caller]
    pub fn spot(&self, script: &str) -> Spot {
        let spot = poll(|| serde_json::from_value(self.read(script)).ok());
        spot.unwrap_or_else(|| panic!("nothing is at {} in {:?}", script.lines().last().unwrap(), self.text()))
    }

    /// Where a place of the board's picture is on the screen.
    pub fn on_board(&self, x: i32, y: i32) -> Spot {
        let to_screen = "document.querySelector('svg.board').getScreenCTM()";
        self.spot(&format!("(({{x, y}}) => [x, y])(new DOMPoint({x}, {y}).matrixTransform({to_screen}))"))
    }

    /// The centres of these elements.
    pub fn centres(&self, selector: &str) -> Vec<Spot> {
        let boxes = format!("[...document.querySelectorAll({selector:?})].map(one => one.getBoundingClientRect())");
        let centres = self.read(&format!("{boxes}.map(one => [one.x + one.width / 2, one.y + one.height / 2])"));
        serde_json::from_value(centres).unwrap_or_default()
    }

    /// Each grain on the tray, with its basket.
    pub fn grains(&self) -> Vec<[Spot; 2]> {
        eventually("the grains showed", || !self.centres(".grain").is_empty());
        let of = |kind: &str| {
            let basket = self.centres(&format!(".basket.{kind}"))[0];
            self.centres(&format!(".grain[src$='{kind}.svg']")).into_iter().map(move |grain| [grain, basket])
        };
        let mut grains = Vec::from_iter(of("paddy").chain(of("rice")));
        grains.sort_by(|one, other| one[0].0.total_cmp(&other[0].0));
        grains
    }

    #[track_caller]
    pub fn press(&self, name: &str) {
        self.press_first(&format!("({NAMED})({})", json!(name)));
    }

    #[track_caller]
    pub fn follow(&self, selector: &str) {
        self.press_first(&format!("[...document.querySelectorAll({selector:?})]"));
    }

    #[track_caller]
    fn press_first(&self, controls: &str) {
        for _ in 0..TRIES {
            self.tap(self.spot(&format!("({AIM})(\n{})", controls.replace('\n', ""))));
            // A new page has no word of the tap that led to it.
            let tapped = poll(|| Some(self.read("window.tapped")).filter(|tapped| tapped != "not yet"));
            if tapped.unwrap_or_else(|| panic!("the tap on {controls} was lost")) != "missed" {
                return;
            }
        }
        panic!("{controls} never kept still");
    }

    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) {
        self.press(name);
        eventually("the box had the focus", || self.read("document.activeElement.ariaLabel") == name);
        self.tools.call("Input.insertText", json!({"text": text}));
    }

    pub fn key(&self, key: &str) {
        let text = if key == "Enter" { "\r" } else { "" };
        self.tools.call("Input.dispatchKeyEvent", json!({"type": "keyDown", "key": key, "text": text}));
        self.tools.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
    }

    /// The release does not wait for a busy page, which would make it a long press.
    pub fn tap(&self, spot: Spot) {
        let (method, press) = self.pointer_event("Start", spot);
        self.tools.send(method, press);
        self.point("End", spot);
    }

    /// As fast as the browser takes it.
    pub fn drag(&self, way: &[Spot]) {
        self.point("Start", way[0]);
        way[1..].iter().for_each(|&spot| self.point("Move", spot));
        self.point("End", way[way.len() - 1]);
    }

    /// `phase` is `Start`, `Move` or `End`.
    pub fn point(&self, phase: &str, spot: Spot) {
        let (method, event) = self.pointer_event(phase, spot);
        self.tools.call(method, event);
    }

    /// The same for one of several fingers.
    pub fn finger(&self, id: u8, phase: &str, (x, y): Spot) {
        let touch = json!({"type": format!("touch{phase}"), "touchPoints": [{"id": id, "x": x, "y": y}]});
        self.tools.call("Input.dispatchTouchEvent", touch);
    }

    /// Waits until whatever has just appeared takes taps.
    pub fn settle(&self) {
        eventually("the page was still", || self.read("document.getAnimations().length") == 0);
    }

    pub fn pointer_event(&self, phase: &str, (x, y): Spot) -> (&'static str, Value) {
        if self.is_touched {
            let points = Vec::from_iter((phase != "End").then(|| json!({"x": x, "y": y})));
            return ("Input.dispatchTouchEvent", json!({"type": format!("touch{phase}"), "touchPoints": points}));
        }
        let kind = match phase {
            "Start" => "mousePressed",
            "Move" => "mouseMoved",
            _ => "mouseReleased",
        };
        ("Input.dispatchMouseEvent", json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}))
    }

    /// The console has complained of this, as it should have.
    #[track_caller]
    pub fn forgive(&self, text: &str) {
        eventually("the console complained", || {
            self.read("0");
            self.tools.complaints.borrow_mut().extract_if(.., |complaint| complaint.contains(text)).count() > 0
        });
    }

    /// Checks that nothing is wider than the screen or jumps as the art loads. Takes a screenshot if they are asked for.
    #[track_caller]
    pub fn look(&self, name: &str) {
        let parts = "[document.documentElement, ...document.querySelectorAll('main')]";
        assert_eq!(self.read(&format!("{parts}.every(one => one.scrollWidth <= one.clientWidth)")), true, "{name}");
        eventually("the art was loaded", || self.read("[...document.images].every(one => one.complete)") == true);
        assert_eq!(self.read(MOVED_BY_ART), json!([]), "{name}");
        if let Some(folder) = std::env::var_os("HOILANG_SCREENSHOTS").map(PathBuf::from) {
            let picture = self.tools.call("Page.captureScreenshot", json!({}));
            let file = folder.join(format!("browser-{}-{name}.png", self.read("innerWidth")));
            fs::create_dir_all(&folder).unwrap();
            fs::write(file, gtk::glib::base64_decode(picture["data"].as_str().unwrap())).unwrap();
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if !thread::panicking() {
            self.read("0");
            assert_eq!(*self.tools.complaints.borrow(), [""; 0]);
        } else {
            eprintln!("The console had {:?}", self.tools.complaints.borrow());
        }
    }
}
