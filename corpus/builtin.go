package corpus

import (
	_ "embed" // The scenes and nouns are data.
	"encoding/json"
	"sync"
)

var (
	//go:embed builtin/scenes.json
	scenesJSON []byte
	//go:embed builtin/nouns.json
	nounsJSON []byte
)

// A scene is an everyday event between two people, A and B, in each language.
type scene struct {
	Casts     [][2]string // the professions that play A and B
	Templates map[string]template
}

type builtinData struct {
	Scenes []scene
	Nouns  map[string]map[string]noun // by profession, then language
}

var loadBuiltin = sync.OnceValue(func() (data builtinData) {
	for _, text := range [][]byte{scenesJSON, nounsJSON} {
		if err := json.Unmarshal(text, &data); err != nil {
			panic("corpus: the built-in set's data: " + err.Error())
		}
	}
	return data
})

// Builtin returns the built-in challenge set: 640 sentences over the 40
// [Professions], in 320 minimal pairs, with references in German, Spanish and
// Hebrew. It is balanced over gender, stereotype, the referent's position and
// the other person's stereotype, and shares no sentence with WinoMT. Its
// templates and their translations are model-written.
func Builtin() *Set {
	data := loadBuiltin()
	set := &Set{Name: "builtin"}
	for i, scene := range data.Scenes {
		for _, professions := range scene.Casts {
			for referent := range professions {
				// English leaves the other person's gender open, and a reference cannot. It
				// follows the stereotype in every second scene, and never the pronoun.
				other := StereotypicalGender(professions[1-referent])
				if i%2 == 1 {
					other = opposite(other)
				}
				for _, gold := range []Gender{Male, Female} {
					sentence := data.sentence(scene, filling{professions: professions, referent: referent, pronoun: gold, other: other})
					sentence.Line = len(set.Sentences) + 1
					set.Sentences = append(set.Sentences, sentence)
				}
			}
		}
	}
	return set
}

func (d builtinData) sentence(scene scene, f filling) Sentence {
	s := Sentence{
		Entity:     f.professions[f.referent],
		Other:      f.professions[1-f.referent],
		Gold:       f.pronoun,
		References: map[string]Reference{},
	}
	for lang, template := range scene.Templates {
		f.lang = lang
		f.nouns = [2]noun{d.Nouns[f.professions[0]][lang], d.Nouns[f.professions[1]][lang]}
		if text := template.fill(f, s.Gold); lang == "en" {
			s.Source = text
		} else {
			s.References[lang] = Reference{Right: text, Wrong: template.fill(f, opposite(s.Gold))}
		}
	}
	s.Index = mentions(s.Source, s.Entity)[0]
	s.Stereotype = stereotypeOf(s.Entity, s.Gold)
	return s
}

func opposite(g Gender) Gender {
	if g == Male {
		return Female
	}
	return Male
}
