//! Rules: what a diagnostic's code stands for.

use super::{Releases, Severity};

/// One kind of diagnostic.
#[derive(Debug)]
pub struct Rule {
    pub(super) code: &'static str,
    pub(super) severity: Severity,
    /// The releases in which it holds.
    pub(super) releases: Releases,
    /// The lines of a doc comment, each with its leading space.
    pub(super) explanation: &'static str,
    pub(super) example: &'static str,
}

/// The rules of one topic.
#[derive(Debug)]
pub struct Topic {
    title: &'static str,
    rules: &'static [&'static Rule],
}

impl Rule {
    /// For [`rules!`](crate::rules).
    #[doc(hidden)]
    pub const fn new(
        code: &'static str,
        severity: Severity,
        releases: Releases,
        explanation: &'static str,
        example: &'static str,
    ) -> Self {
        Self { code, severity, releases, explanation, example }
    }

    #[doc(hidden)]
    pub fn releases(&self) -> Releases {
        self.releases
    }

    /// The stable code, such as `use-not-dominated`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// What it means and what to do about it: one paragraph, with code between backticks.
    pub fn explanation(&self) -> &'static str {
        self.explanation.trim_start()
    }

    /// A small input that breaks the rule, if text can.
    pub fn example(&self) -> Option<&'static str> {
        Some(self.example).filter(|example| !example.is_empty())
    }

    /// How grave breaking it usually is.
    pub fn severity(&self) -> Severity {
        self.severity
    }
}

impl Topic {
    /// For [`rules!`](crate::rules).
    #[doc(hidden)]
    pub const fn new(title: &'static str, rules: &'static [&'static Rule]) -> Self {
        Self { title, rules }
    }

    /// A heading for the rules.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// The rules.
    pub fn rules(&self) -> &'static [&'static Rule] {
        self.rules
    }
}

/// Declares a `static` for each rule, and `TOPIC`, which lists them.
///
/// ```text
/// rules! {
///     "Blocks";
///     /// The explanation, which users read.
///     Error ENTRY_IS_TARGET "entry-is-target" => "define void @f() {\nentry:\n  br label %entry\n}";
///     /// A rule that only some releases have.
///     Error NEWER "newer" in Releases::since(22) => "...";
///     /// An empty example is for what no text can show.
///     Warning SHADER "shader" => "";
/// }
/// ```
#[macro_export]
macro_rules! rules {
    ($title:literal; $(
        $(#[doc = $line:literal])+
        $severity:ident $name:ident $code:literal $(in $releases:expr)? => $example:expr;
    )*) => {
        $(
            $(#[doc = $line])+
            pub static $name: $crate::diagnostic::Rule = $crate::diagnostic::Rule::new(
                $code,
                $crate::diagnostic::Severity::$severity,
                $crate::diagnostic::Releases::ALL$(.and($releases))?,
                concat!($($line),+),
                $example,
            );
        )*

        pub static TOPIC: $crate::diagnostic::Topic =
            $crate::diagnostic::Topic::new($title, &[$(&$name),*]);
    };
}
