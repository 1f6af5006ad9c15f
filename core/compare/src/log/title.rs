//! What a banner says.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// The module before any pass.
    Start,
    Before,
    After,
    /// After a pass that changed nothing. There is no dump.
    Unchanged,
    /// After a pass that deleted what it ran on. There is no dump.
    Invalidated,
}

pub struct Title<'a> {
    pub moment: Moment,
    pub pass: &'a str,
    /// What it ran on. The older pass manager does not say.
    pub unit: &'a str,
}

impl<'a> Title<'a> {
    /// From the words after `IR Dump`. `None` for the banners of pass managers, and of passes that were filtered out.
    pub fn parse(title: &'a str) -> Option<Self> {
        let (verb, rest) = title.split_once(' ').unwrap_or((title, ""));
        let endings = [
            (" omitted because no change", Moment::Unchanged),
            (" (invalidated)", Moment::Invalidated),
            (" invalidated", Moment::Invalidated),
        ];
        let ending = endings.into_iter().find_map(|(ending, moment)| Some((rest.strip_suffix(ending)?, moment)));
        let (rest, moment) = match (verb, ending) {
            ("At", _) => ("Start", Moment::Start),
            (_, Some(ending)) => ending,
            ("Before", _) => (rest, Moment::Before),
            ("After" | "Deleted", _) if !rest.ends_with(" filtered out") => (rest, Moment::After),
            _ => return None,
        };
        let (pass, unit) = rest.split_once(" on ").unwrap_or((rest, ""));
        let is_manager = ["PassManager<", "PassAdaptor", "DevirtSCCRepeatedPass"].iter().any(|it| pass.contains(it));
        (!is_manager).then_some(Self { moment, pass, unit })
    }

    /// The unit, without the brackets around one function of the call graph.
    pub fn on(&self) -> &'a str {
        let inner = self.unit.strip_prefix('(').and_then(|unit| unit.strip_suffix(')'));
        inner.filter(|inner| !inner.contains(", ")).unwrap_or(self.unit)
    }

    pub fn is_on_loop(&self) -> bool {
        self.unit.starts_with("loop ")
            || self.unit.starts_with("Loop at")
            || self.unit.is_empty() && self.pass.contains("Loop")
    }

    /// The one function that the pass ran on or in, if the banner names it.
    pub fn function(&self) -> Option<&'a str> {
        Self::function_in(self.on())
    }

    pub fn function_in(on: &str) -> Option<&str> {
        let function = on.split_once(" in function ").map_or(on, |(_, function)| function);
        (!function.is_empty() && !function.contains(' ') && function != "[module]").then_some(function)
    }
}
