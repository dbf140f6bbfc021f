use super::*;

const fn setting(key: &'static str, default: &'static str, values: Values) -> Setting {
    Setting { key, help: "", values, default }
}

static REGATTA: Info = Info {
    id: "regatta",
    title: "Regatta",
    blurb: "",
    rules_version: 1,
    settings: &[
        Setting::players(2, 6, "2"),
        Setting::clock("60", ""),
        setting("fog", "false", Values::Flag),
        setting("wind", "calm", Values::OneOf(&["calm", "gale"])),
    ],
    forfeit_after_missed: None,
    check: |_| Ok(()),
    lessons: &[],
};

fn refusal(key: &str, value: &str) -> String {
    let mut settings = Settings::new(&REGATTA);
    let error = settings.set(&REGATTA, key, value).unwrap_err();
    assert_eq!(settings, Settings::new(&REGATTA));
    error.to_string()
}

#[test]
fn values_are_read_as_people_write_them() {
    let choices = [("Fog", "Yes"), ("clock ", " 30s"), ("wind", "\"GALE\""), ("players", "03")];
    let settings = Settings::chosen(&REGATTA, choices).unwrap();
    assert!(settings.flag("fog"));
    assert_eq!(settings.clock(), Some(Duration::from_secs(30)));
    assert_eq!(settings.word("wind"), "gale");
    assert_eq!(settings.players(), 3);
}

#[test]
fn a_clock_takes_units_and_is_slow_from_an_hour_up() {
    for (typed, shown, is_slow) in [
        ("120", "120 s", false),
        ("59M", "59 min", false),
        ("60 minutes", "1 h", true),
        ("24h", "1 day", true),
        ("7 days.", "7 days", true),
    ] {
        let settings = Settings::chosen(&REGATTA, [("clock", typed)]).unwrap();
        assert_eq!(Values::Seconds.show(settings.word("clock")), shown);
        assert_eq!(settings.is_slow(), is_slow, "{typed}");
    }
}

#[test]
fn a_refusal_names_the_cause_and_changes_nothing() {
    for typed in ["4", "8d", "1w", "1.5h", "4294967295d"] {
        assert!(refusal("clock", typed).contains("it takes 5 seconds to 7 days"), "{typed}");
    }
    assert_eq!(refusal("wind", "\x1b"), "wind cannot be \"\": it takes calm or gale.");
    assert_eq!(
        refusal("rain", "1"),
        "Regatta has no setting \"rain\": it has players, clock, fog, wind."
    );
}

#[test]
fn a_lesson_is_fixed_and_only_for_a_game_that_has_one() {
    static SCHOOL: Info = Info { lessons: &[Lesson::guided(&[])], ..REGATTA };
    let mut altered = Settings::lesson(&SCHOOL, 0);
    altered.set(&SCHOOL, "players", "6").unwrap();
    assert_eq!(altered.checked(&SCHOOL).unwrap(), Settings::lesson(&SCHOOL, 0));
    assert!(altered.checked(&REGATTA).is_err());
}

#[test]
fn there_is_no_clock_against_the_computer() {
    assert_eq!(Settings::against_computer(&REGATTA).clock(), None);
}

const PRESETS: &[Preset] = &[
    Preset { name: "cay", fixes: &[("size", "3"), ("huts", "1")], suggests: &[("wind", "calm")] },
    Preset { name: "reef", fixes: &[("size", "9"), ("huts", "8")], suggests: &[("wind", "gale")] },
];
const HUTS: Values =
    Values::Capped { min: 1, max: 20, cap: |it| it.number("size").unwrap_or(1), what: "the size" };

static ATOLL: Info = Info {
    settings: &[
        Setting::players(1, 2, "2"),
        Setting::clock("30", ""),
        setting("preset", "reef", Values::Preset(PRESETS)),
        setting("wind", "gale", Values::OneOf(&["calm", "gale"])),
        setting("map", "random", Values::Seed { max: 99 }),
        setting("size", "9", Values::Number { min: 2, max: 20 }),
        setting("huts", "8", HUTS),
    ],
    ..REGATTA
};

fn atoll(choices: &[(&str, &str)]) -> Settings {
    let settings = Settings::chosen(&ATOLL, choices.iter().copied()).unwrap();
    assert_eq!(settings.checked(&ATOLL).unwrap(), settings, "a server takes them as they are");
    settings
}

#[test]
fn a_preset_governs_its_numbers_until_one_is_changed() {
    let cay = atoll(&[("wind", "gale"), ("preset", "cay")]);
    assert_eq!(cay.category(&ATOLL).unwrap(), "cay, gale");
    assert!(cay.governs(&ATOLL, "size") && !cay.governs(&ATOLL, "wind"));

    let custom = atoll(&[("size", "8"), ("preset", "cay")]);
    assert_eq!(["preset", "size", "huts"].map(|key| custom.word(key)), ["custom", "8", "1"]);
    assert_eq!(custom.category(&ATOLL), None);
    assert!(!custom.governs(&ATOLL, "size"));
}

#[test]
fn a_cap_refuses_a_choice_and_lowers_a_default() {
    assert_eq!(atoll(&[("huts", "15"), ("size", "15")]).word("huts"), "15");
    assert_eq!(atoll(&[("size", "4")]).word("huts"), "4");
    let refusal = Settings::chosen(&ATOLL, [("huts", "5"), ("size", "4")]).unwrap_err();
    assert_eq!(refusal.to_string(), "huts cannot be 5: with these settings the size is only 4.");
}

#[test]
fn a_solo_game_has_the_first_preset_and_never_a_clock() {
    assert!(ATOLL.has_solo() && !REGATTA.has_solo());
    assert_eq!(
        Settings::solo(&ATOLL),
        atoll(&[("preset", "cay"), ("players", "1"), ("clock", "9")])
    );
}

#[test]
fn a_map_is_a_number_or_random() {
    assert_eq!(atoll(&[]).on_map(&ATOLL, Some(7)), atoll(&[("map", "#07")]));
    assert_eq!(atoll(&[("map", "7")]).on_map(&ATOLL, None), atoll(&[]));
}
