package tokenize

import (
	"strings"
	"unicode"

	"github.com/doctora/doctora/internal/spm"
)

// Decode returns the text of ids, and drops those that have no piece.
//
// A checkpoint's tokenizer also drops special ids, the unknown one among them, as
// transformers does with skip_special_tokens; it never removes a space before
// punctuation. A bare model writes the unknown id as SentencePiece does, " ⁇ ".
func (t *Tokenizer) Decode(ids []int) string { return t.join(t.shownPieces(ids)) }

func (t *Tokenizer) shownPieces(ids []int) []string {
	pieces := make([]string, 0, len(ids))
	for _, id := range ids {
		if piece := t.Piece(id); piece != "" && !t.hides(id) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// DecodePieces is [Tokenizer.Decode] for pieces. It keeps the text of a piece that the
// vocabulary lacks, so it restores unknown characters that ids would lose.
func (t *Tokenizer) DecodePieces(pieces []string) string {
	shown := make([]string, 0, len(pieces))
	for _, piece := range pieces {
		if id, ok := t.ID(piece); !ok || !t.hides(id) {
			shown = append(shown, piece)
		}
	}
	return t.join(shown)
}

func (t *Tokenizer) hides(id int) bool { return t.family != bare && t.special[id] }

func (t *Tokenizer) join(pieces []string) string {
	switch {
	case t.isZero():
		return ""
	case t.isMultilingual():
		return t.subwords.join(pieces, false)
	case t.family == marian:
		return strings.TrimFunc(strings.ReplaceAll(t.decoder.Decode(pieces), spm.Space, " "), isPythonSpace)
	case t.family == bare, t.decoder.Spec().ByteFallback:
		return t.decoder.Decode(pieces)
	case len(pieces) == 0:
		return ""
	}
	// Unlike SentencePiece, transformers drops the spaces of the first piece alone.
	return strings.ReplaceAll(pieces[0], spm.Space, "") + strings.ReplaceAll(strings.Join(pieces[1:], ""), spm.Space, " ")
}

// isPythonSpace reports whether Python's str.strip removes r.
func isPythonSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }
