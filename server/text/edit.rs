use super::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

/// Sorts edits and joins those that touch, so that every editor applies them alike.
/// Insertions at one offset keep their order. Edits that overlap stay apart, for [`first_overlap`] to find.
pub fn coalesce(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|edit| edit.span);
    let mut joined: Vec<Edit> = Vec::with_capacity(edits.len());
    for edit in edits {
        match joined.last_mut() {
            Some(last) if last.span.end == edit.span.start => {
                last.span.end = edit.span.end;
                last.text.push_str(&edit.text);
            }
            _ => joined.push(edit),
        }
    }
    joined
}

/// The offset at which one of the coalesced `edits` starts inside another.
pub fn first_overlap(edits: &[Edit]) -> Option<usize> {
    let pair = edits.windows(2).find(|pair| pair[1].span.start < pair[0].span.end)?;
    Some(pair[1].span.start)
}

/// Where the text of each of the coalesced `edits` stands once they are applied.
pub fn inserted_spans(edits: &[Edit]) -> Vec<Span> {
    let mut spans = Vec::with_capacity(edits.len());
    let mut added = 0;
    let mut removed = 0;
    for edit in edits {
        let start = edit.span.start + added - removed;
        spans.push(Span::new(start, start + edit.text.len()));
        added += edit.text.len();
        removed += edit.span.len();
    }
    spans
}

/// Every byte outside the edits' spans survives. Where edits overlap, none is applied.
pub fn apply(text: &str, edits: Vec<Edit>) -> String {
    let edits = coalesce(edits);
    if first_overlap(&edits).is_some() {
        return text.to_owned();
    }
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        result.push_str(&text[copied..edit.span.start]);
        result.push_str(&edit.text);
        copied = edit.span.end;
    }
    result + &text[copied..]
}

/// The text of `part` after `edits`, which lie in it.
pub fn apply_within(text: &str, part: Span, mut edits: Vec<Edit>) -> String {
    for edit in &mut edits {
        edit.span = Span::new(edit.span.start - part.start, edit.span.end - part.start);
    }
    apply(&text[part], edits)
}
