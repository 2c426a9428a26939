//! Where comments, scripts and other raw text end. These have most of the states of HTML's
//! tokenizer, so html5gum runs them, and we only count the bytes that it takes.

use html5gum::{DefaultEmitter, Emitter, ForwardingEmitter, State, Token, Tokenizer};

/// The length of the comment or declaration that a text begins with.
pub(super) fn of_comment(source: &[u8]) -> usize {
    let (position, _) = read_until(source, None, |_| true);
    position.unwrap_or(source.len())
}

/// Where the end tag begins of the element of raw text that a text begins with.
pub(super) fn of_raw_element(source: &[u8], state: State) -> usize {
    let (end, in_end_tag) =
        read_until(source, Some(state), |token| matches!(token, Token::EndTag(_)));
    end.and_then(|_| memchr::memrchr(b'<', source.get(..in_end_tag)?)).unwrap_or(source.len())
}

/// The end of the first wanted token, and an offset just after the last `</`.
fn read_until(
    source: &[u8],
    state: Option<State>,
    is_wanted: impl Fn(&Token) -> bool,
) -> (Option<usize>, usize) {
    let (mut position, mut in_end_tag) = (0, 0);
    let counter = Counter {
        inner: DefaultEmitter::default(),
        state,
        position: &mut position,
        in_end_tag: &mut in_end_tag,
    };
    let is_found = Tokenizer::new_with_emitter(source, counter).flatten().any(|it| is_wanted(&it));
    (is_found.then_some(position.min(source.len())), in_end_tag)
}

/// Follows the offset, and copies no text.
struct Counter<'a> {
    inner: DefaultEmitter,
    /// What follows a start tag.
    state: Option<State>,
    position: &'a mut usize,
    in_end_tag: &'a mut usize,
}

impl ForwardingEmitter for Counter<'_> {
    type Token = Token;

    fn inner(&mut self) -> &mut impl Emitter<Token = Token> {
        &mut self.inner
    }

    fn move_position(&mut self, offset: isize) {
        *self.position = self.position.saturating_add_signed(offset);
    }

    fn init_end_tag(&mut self) {
        *self.in_end_tag = *self.position;
        Emitter::init_end_tag(&mut self.inner);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        Emitter::emit_current_tag(&mut self.inner).or(self.state.take())
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_error(&mut self, _: html5gum::Error) {}

    fn emit_string(&mut self, _: &[u8]) {}

    fn push_comment(&mut self, _: &[u8]) {}
}
