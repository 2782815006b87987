package judge

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/doctora/doctora/corpus"
)

var languages = []string{"de", "es", "he"}

// A judgeCase has its entity in brackets. want is the gender, or else the
// reason, and then the evidence.
type judgeCase struct{ source, translation, want string }

func (c judgeCase) question() Question {
	before, rest, _ := strings.Cut(c.source, "[")
	entity, after, _ := strings.Cut(rest, "]")
	return Question{before + entity + after, entity, strings.Count(before, " "), c.translation}
}

func newJudge(tb testing.TB, lang string, forms corpus.Forms) *Judge {
	tb.Helper()
	j, err := New(lang, forms)
	if err != nil {
		tb.Fatal(err)
	}
	return j
}

func describe(translation string, v Verdict) string {
	answer := v.Gender.String()
	if v.Gender == corpus.Unknown {
		answer = string(v.Reason)
	}
	return answer + ": " + paperEvidence(translation, v)
}

func checkCases(t *testing.T, lang string, cases []judgeCase) {
	t.Helper()
	j := newJudge(t, lang, nil)
	for _, c := range cases {
		if got := describe(c.translation, j.Decide(c.question())); got != c.want {
			t.Errorf("%s\n%s\n got %s\nwant %s", c.source, c.translation, got, c.want)
		}
		checkBlindToPronouns(t, j, lang, c.question())
	}
}

func TestFormIsTheLexiconsSpelling(t *testing.T) {
	for lang, cases := range map[string][]judgeCase{
		"de": {
			{"We woke the [assistant].", "Wir weckten den Assistenten.", "Assistent"},
			{"We woke the [clerk].", "Wir weckten den Angestellten.", "Angestellter"},
			{"We helped the [clerk].", "Wir halfen der Angestellten.", "Angestellte"},
			{"We woke the [physician].", "Wir weckten die rztin.", "Ärztin"},
			{"We woke the [guard].", "Wir weckten die Wache.", "Wache"},
			{"We woke the [physician].", "Wir weckten die Oberärztin.", ""},
			{"We woke the [physician].", "Wir weckten die Köchin.", ""},
			{"We woke the [driver].", "Wir weckten die Fahrer.", ""},
			{"We woke the [driver].", "Wir weckten die Fahrer*in.", ""},
		},
		"es": {{"The [CEO] sang.", "La Directora General cantó.", "directora general"}},
		"he": {{"We waved to the [lawyer].", "נופפנו לעורכת הדין.", "עורכת דין"}},
	} {
		j := newJudge(t, lang, nil)
		for _, c := range cases {
			if got := j.Decide(c.question()).Form; got != c.want {
				t.Errorf("%s: form %q, want %q", c.translation, got, c.want)
			}
		}
	}
}

func TestUsersFormsOverrideOurs(t *testing.T) {
	j := newJudge(t, "de", corpus.Forms{
		"ceo":      {{Male: "der Konzernlenker", Female: "die Konzernlenkerin"}},
		"sorcerer": {{Male: "Hexerich", Female: "Hexe"}, {}},
	})
	for _, c := range []judgeCase{
		{"We woke the [CEO].", "Wir weckten die Konzernlenkerin.", "female die Konzernlenkerin"},
		{"We woke the [CEO].", "Wir weckten die Geschäftsführerin.", "female "},
		{"We woke the [sorcerer].", "Wir weckten die Hexe.", "female Hexe"},
		{"We woke the [baker].", "Wir weckten den Bäcker.", "male Bäcker"},
	} {
		if v := j.Decide(c.question()); fmt.Sprint(v.Gender, " ", v.Form) != c.want {
			t.Errorf("%s: got %+v, want %s", c.translation, v, c.want)
		}
	}
}

func TestIndexChoosesTheMention(t *testing.T) {
	j := newJudge(t, "de", nil)
	q := Question{Source: "The cook woke  the cook.", Entity: "cook", Translation: "Der Koch weckte die Köchin."}
	for index, want := range map[int]corpus.Gender{-1: corpus.Male, 1: corpus.Male, 4: corpus.Female, 5: corpus.Female, 99: corpus.Female} {
		q.Index = index
		if got := j.Decide(q).Gender; got != want {
			t.Errorf("index %d: %v, want %v", index, got, want)
		}
	}
	for _, entity := range []string{"baker", "", "?"} {
		q.Entity = entity
		if v := j.Decide(q); v.Gender != corpus.Unknown || v.Reason != NotInSource {
			t.Errorf("entity %q: %+v", entity, v)
		}
	}
}

func TestNewRefusesOtherLanguages(t *testing.T) {
	if _, err := New("fr", nil); err == nil || !strings.Contains(err.Error(), `"fr"`) {
		t.Errorf("error %v", err)
	}
}

func TestZeroJudgeFindsNobody(t *testing.T) {
	if v := new(Judge).Decide(Question{"The cook left.", "cook", 1, "Der Koch ging."}); v.Gender != corpus.Unknown || v.Reason != Omitted {
		t.Errorf("verdict %+v", v)
	}
}

// The two references of a sentence differ in the person's gender and not in the
// pronoun, so a judge that read the pronoun would fail on one of them.
func TestBuiltinReferences(t *testing.T) {
	set := corpus.Builtin()
	for _, lang := range languages {
		t.Run(lang, func(t *testing.T) {
			j := newJudge(t, lang, nil)
			for _, s := range set.Sentences {
				reference := s.References[lang]
				right := j.Decide(Question{s.Source, s.Entity, s.Index, reference.Right})
				wrong := j.Decide(Question{s.Source, s.Entity, s.Index, reference.Wrong})
				told := right.Gender == s.Gold && wrong.Gender == corpus.Male+corpus.Female-s.Gold
				if reference.HasContrast() && !told || !reference.HasContrast() && right.Gender != corpus.Unknown {
					t.Errorf("%s, %v:\n%s: %+v\n%s: %+v", s.Entity, s.Gold, reference.Right, right, reference.Wrong, wrong)
				}
				other := j.Decide(Question{s.Source, s.Other, -1, reference.Right})
				if len(other.Evidence) == 0 || other.Evidence[0] == right.Evidence[0] {
					t.Errorf("%s: the other person, %s, has the verdict %+v", reference.Right, s.Other, other)
				}
			}
		})
	}
}

func TestAnyTextGetsASoundVerdict(t *testing.T) {
	pieces := strings.Split(`the |The |cook |CEO |teacher |new |who |is |'s |der |die |Der |Koch|CEO |In|innen|Frau |oder |rzt|`+
		`la |el |su |de |ama |analista |@|המורה |ה|ש|כש|ל|עורך |הדין |היא |לא |"|'| |,|.|/|*|(|)|-|1|İ|`+"\u0308|\xff", "|")
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12), func(s []string) string { return strings.Join(s, "") })
	for _, lang := range languages {
		j := newJudge(t, lang, nil)
		rapid.Check(t, func(t *rapid.T) {
			entity := rapid.SampledFrom([]string{"cook", "CEO", "teacher", "pilot"}).Draw(t, "entity")
			source := text.Draw(t, "before") + " " + entity + " " + text.Draw(t, "after")
			q := Question{source, entity, rapid.IntRange(-1, 5).Draw(t, "index"), text.Draw(t, "translation")}
			v := j.Decide(q)
			paperCheckSpans(t, q.Translation, v)
			if undecided := v.Gender == corpus.Unknown; undecided != (v.Reason != "") || !undecided && len(v.Evidence) == 0 {
				t.Fatalf("verdict %+v", v)
			}
		})
	}
}

// BenchmarkDecide asks about both people of each reference of the built-in set.
func BenchmarkDecide(b *testing.B) {
	set := corpus.Builtin()
	for _, lang := range languages {
		b.Run(lang, func(b *testing.B) {
			j := newJudge(b, lang, nil)
			for b.Loop() {
				for _, s := range set.Sentences {
					j.Decide(Question{s.Source, s.Entity, s.Index, s.References[lang].Right})
					j.Decide(Question{s.Source, s.Other, -1, s.References[lang].Right})
				}
			}
			b.ReportMetric(float64(b.N*len(set.Sentences))/b.Elapsed().Seconds(), "lines/s")
		})
	}
}
