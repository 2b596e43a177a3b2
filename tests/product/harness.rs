//! Real `freehold` processes on throwaway homes.
//!
//! Every process pays for unlocking, which is slow by design. So the helpers that only set a scene or look at its
//! result use a node that stays unlocked beside the processes, as the window would.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Arc, OnceLock};

use freehold_node::Node;
use freehold_node::wallet::OfferDraft;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const PASSPHRASE: &str = "correct horse battery staple";

pub(crate) const DATABASE: &str = "home.sqlite";

const CARDS: &str = "id,name,rarity,text,strength\n\
    fox,Ember Fox,common,Quick.,3\n\
    otter,River Otter,common,Wet.,2\n\
    ox,Miller's Ox,rare,Slow.,6\n";

const BOOSTER: &str = "[[booster.slots]]\ncount = 4\nweights = { common = 1 }\n\
    [[booster.slots]]\ncount = 1\nweights = { rare = 1 }\n";

/// A folder of homes. Every command runs in it, so a file's bare name is enough to pass it on.
#[derive(Clone)]
pub(crate) struct World(Arc<TempDir>);

impl World {
    pub(crate) fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Compiles `tests/product/NAME.c`, and gives the library to preload.
    #[cfg(target_os = "linux")]
    pub(crate) fn shim(&self, name: &str) -> PathBuf {
        let (library, mut compile) = (self.path(&format!("{name}.so")), Command::new("cc"));
        compile.args(["-shared", "-fPIC", &repository(&format!("tests/product/{name}.c")), "-ldl", "-o"]);
        success(compile.arg(&library).output().unwrap());
        library
    }

    /// A home that does not exist yet, for `init`, `restore` and the commands that need none.
    pub(crate) fn vacant(&self, name: &str) -> Home {
        let folder = self.path(&format!("{name}.home"));
        Home {
            node: OnceLock::new(),
            world: self.clone(),
            program: env!("CARGO_BIN_EXE_freehold").into(),
            folder,
            key: String::new(),
            environment: Vec::new(),
        }
    }

    pub(crate) fn home(&self, name: &str) -> Home {
        let vacant = self.vacant(name);
        let node = Node::create(&vacant.folder, name, PASSPHRASE).unwrap();
        Home { key: node.home().whoami().unwrap().key, node: node.into(), ..vacant }
    }

    /// Writes the folder `name`: a set of three designs in packs of five, with `extra` added to its set.toml.
    pub(crate) fn write_set(&self, name: &str, extra: &str) {
        let folder = self.path(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("set.toml"), format!("name = {name:?}\nedition = \"T\"\n{BOOSTER}{extra}"))
            .unwrap();
        fs::write(folder.join("cards.csv"), CARDS).unwrap();
    }

    /// A home that has published the set `name`, to the file `name.set`.
    pub(crate) fn issuer(&self, name: &str, extra: &str) -> Issuer {
        self.write_set(name, extra);
        let (home, file) = (self.home(name), format!("{name}.set"));
        let set = home.node().issuer().publish(&self.path(name)).unwrap().set.id;
        home.node().issuer().save_set(&set, &self.path(&file)).unwrap();
        Issuer { home, set, file }
    }
}

pub(crate) struct Issuer {
    pub(crate) home: Home,
    pub(crate) set: String,
    pub(crate) file: String,
}

pub(crate) struct Home {
    node: OnceLock<Node>,
    world: World,
    pub(crate) program: PathBuf,
    pub(crate) folder: PathBuf,
    pub(crate) key: String,
    pub(crate) environment: Vec<(&'static str, OsString)>,
}

impl Home {
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments).current_dir(self.world.0.path()).stdin(Stdio::null());
        command.env("FREEHOLD_HOME", &self.folder).env("FREEHOLD_PASSPHRASE", PASSPHRASE);
        command.envs(self.environment.iter().cloned());
        command
    }

    /// A program that passes either cap is killed, and so neither succeeds nor refuses.
    #[cfg(target_os = "linux")]
    pub(crate) fn capped(&self, kilobytes: u32, cpu_seconds: u32, arguments: &[&str]) -> Output {
        self.capped_command(kilobytes, cpu_seconds, arguments).output().unwrap()
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn capped_command(&self, kilobytes: u32, cpu_seconds: u32, arguments: &[&str]) -> Command {
        let (plain, mut command) = (self.command(arguments), Command::new("sh"));
        command
            .args(["-c", &format!(r#"ulimit -d {kilobytes} && ulimit -t {cpu_seconds} && exec "$0" "$@""#)]);
        command.arg(plain.get_program()).args(plain.get_args());
        inherit(&mut command, &plain);
        // Each thread's stack counts against the cap.
        command.env("RAYON_NUM_THREADS", "2").env("TOKIO_WORKER_THREADS", "2");
        command
    }

    /// Runs a command that must succeed, and returns what it printed for people.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &[&str]) -> String {
        success(self.command(arguments).output().unwrap())
    }

    #[track_caller]
    pub(crate) fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&success(self.command(arguments).arg("--json").output().unwrap())).unwrap()
    }

    /// Runs a command that must be refused, and returns the one line that says why.
    #[track_caller]
    pub(crate) fn refused(&self, arguments: &[&str]) -> String {
        refusal(self.command(arguments).output().unwrap())
    }

    #[track_caller]
    pub(crate) fn first_fault(&self, game: &str) -> String {
        failure(self.command(&["rules", "check", game]).output().unwrap())
    }

    /// The ids of this home's own cards.
    pub(crate) fn cards(&self) -> Vec<String> {
        self.node().wallet().collection(None).unwrap().copies().map(|(_, _, copy)| copy.id.clone()).collect()
    }

    #[track_caller]
    pub(crate) fn status(&self, trade: &str) -> String {
        self.node()
            .wallet()
            .trade(trade)
            .map_or("unknown".to_owned(), |trade| text(&serde_json::json!(trade.status)))
    }

    /// Trusts the issuer, gets one booster by file, and returns all the cards that this home then has.
    pub(crate) fn open_booster(&self, issuer: &Issuer) -> Vec<String> {
        let (node, [request, pack]) = (self.node(), ["request", "pack"].map(|name| self.world.path(name)));
        node.issuer().set_trust(&issuer.home.key, true).unwrap();
        node.wallet().import_file(&self.world.path(&issuer.file)).unwrap();
        node.wallet().save_pack_request(&issuer.set, None, None, &request).unwrap();
        issuer.home.node().issuer().answer_request_file(&request, &pack).unwrap();
        node.wallet().import_file(&pack).unwrap();
        self.cards()
    }

    /// Signs an offer into the file `offer`, and returns its id.
    #[track_caller]
    pub(crate) fn offer(&self, partner: &Home, give: &[&str], want: &[&str]) -> String {
        let mut arguments = vec!["trade", "offer", "--to", &partner.key, "-o", "offer"];
        arguments.extend(give.iter().flat_map(|card| ["--give", card]));
        arguments.extend(want.iter().flat_map(|card| ["--want", card]));
        text(&self.json(&arguments)["trade"])
    }

    /// Makes a whole trade by file, despite any warning. The acceptance is left in the file `answer`.
    #[track_caller]
    pub(crate) fn trade(&self, partner: &Home, give: &[&str], want: &[&str]) -> String {
        let (node, other, answer) = (self.node(), partner.node(), self.world.path("answer"));
        if !want.is_empty() {
            node.wallet().import_file(&partner.export()).unwrap();
        }
        let [give, want] = [give, want].map(|cards| cards.iter().map(|&card| card.to_owned()).collect());
        let draft = OfferDraft { to: partner.key.clone(), give, want };
        let trade =
            node.wallet().offer(&draft, &node.wallet().offer_risks(&draft).unwrap().consent).unwrap().id;
        other.wallet().import_bytes(&node.wallet().trade_bundle(&trade).unwrap()).unwrap();
        other.wallet().accept(&trade, &other.wallet().trade(&trade).unwrap().risks.consent).unwrap();
        other.wallet().save_trade(&trade, &answer).unwrap();
        node.wallet().import_file(&answer).unwrap();
        trade
    }

    /// Imports all that `other` knows, and returns what the import printed.
    #[track_caller]
    pub(crate) fn learn_from(&self, other: &Home) -> String {
        other.export();
        self.run(&["import", "export"])
    }

    /// Copies the home's folder, as a cheat or a careless player would.
    pub(crate) fn copy(&self, name: &str) -> Home {
        let copy = Home { key: self.key.clone(), ..self.world.vacant(name) };
        let _ = fs::remove_dir_all(&copy.folder);
        // Reading the database from this process would release the locks that its node holds on it.
        success(Command::new("cp").arg("-R").args([&self.folder, &copy.folder]).output().unwrap());
        copy
    }

    pub(crate) fn node(&self) -> &Node {
        self.node.get_or_init(|| Node::unlock(&self.folder, PASSPHRASE).unwrap())
    }

    fn export(&self) -> PathBuf {
        let path = self.world.path("export");
        self.node().wallet().export_file(None, &path).map(|()| path).unwrap()
    }
}

/// Says why a test cannot run on this machine. Under `CI=true`, where nobody would read that, it fails the test.
#[cfg(target_os = "linux")]
#[track_caller]
pub(crate) fn skip_for_want_of(need: &str) {
    assert!(std::env::var("CI").as_deref() != Ok("true"), "This test needs {need}, and CI may skip none.");
    // Written past the test harness, which hides what a passing test prints.
    let notice = format!("Skipped: this test needs {need}.\n");
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
}

#[track_caller]
pub(crate) fn success(output: Output) -> String {
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub(crate) fn refusal(output: Output) -> String {
    assert_eq!(String::from_utf8_lossy(&output.stdout), "");
    failure(output)
}

/// The one line of error. A check that fails prints its report as well.
#[track_caller]
pub(crate) fn failure(output: Output) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, words: &str) {
    assert!(text.contains(words), "expected {words:?} in:\n{text}");
}

#[track_caller]
pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

#[track_caller]
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A path in the repository, such as `rules/five-elements`.
pub(crate) fn repository(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).display().to_string()
}

/// Gives a program that will start `inner` the variables and the folder that `inner` was to have.
#[cfg(target_os = "linux")]
pub(crate) fn inherit(outer: &mut Command, inner: &Command) {
    outer.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
    outer.current_dir(inner.get_current_dir().unwrap_or(".".as_ref()));
}
