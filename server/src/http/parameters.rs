//! Reading a query's parameters.

/// A form sends an empty box as an empty parameter.
pub fn given(parameter: &Option<String>) -> Option<&str> {
    parameter.as_deref().filter(|text| !text.is_empty())
}
