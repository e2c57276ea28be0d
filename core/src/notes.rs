//! Plain data that parts of the core keep for each interpreter. Values belong in `Root` instead.

#[derive(Default)]
pub(crate) struct Notes {}
