//! The Fluent files as JSON, for the pages' scripts.
//!
//! A message is a list of parts. Each is text, `{"variable": NAME}`, or that with `variants` to choose among by it.

use actix_web::{HttpRequest, HttpResponse, web::Path};
use fluent_syntax::ast::{Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use hoilang_common::ErrorCode;
use i18n_embed::LanguageLoader;
use serde_json::{Map, Value, json};

use crate::http::{Language, cache, problem::Problem};

pub async fn file(request: HttpRequest, code: Path<String>) -> Result<HttpResponse, Problem> {
    let language = Language::with_code(&code).ok_or(ErrorCode::NotFound)?;
    cache::json(&request, &messages(language))
}

fn messages(language: Language) -> Map<String, Value> {
    let loader = language.messages();
    loader.with_message_iter(loader.fallback_language(), |messages| {
        messages.filter_map(|message| Some((message.id.name.to_owned(), parts(message.value.as_ref()?)))).collect()
    })
}

fn parts(pattern: &Pattern<&str>) -> Value {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => json!(value),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => inline_part(inline),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            let mut part = inline_part(selector);
            for variant in variants {
                let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
                part["variants"][if variant.default { "other" } else { key }] = parts(&variant.value);
            }
            part
        }
    };
    pattern.elements.iter().map(part).collect()
}

/// The files use no other kind.
fn inline_part(inline: &InlineExpression<&str>) -> Value {
    match inline {
        InlineExpression::VariableReference { id } => json!({"variable": id.name}),
        InlineExpression::StringLiteral { value } => json!(value),
        _ => Value::Null,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_message_can_be_told_to_a_script() {
        for language in [Language::Vi, Language::En] {
            assert!(!Value::from(messages(language)).to_string().contains("null"));
        }
        let count = json!({"variable": "count"});
        let variants = json!({"one": [count, " point"], "other": [count, " points"]});
        assert_eq!(messages(Language::En)["points"], json!([{"variable": "count", "variants": variants}]));
    }
}
