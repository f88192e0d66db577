package lessons_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/experiment/sequences"
)

const shapesSlug = "sequence-shapes"

func TestShapesTryTheLearnersInput(t *testing.T) {
	type trial struct{ control, value, wanted string }
	for query, trials := range map[string][]trial{
		"part=1&step=60": {{"pitch", "440", "calls 440 Hz A4, which is right"}},
		"part=2&step=80": {
			{"note", "e4", "melody: E4, G4, B4, A4, F4, G4, B4, C5, B4, G4, F4, E4."},
			{"note", "a4", `"hertz":[440,523.251,659.255,`},
		},
		"part=3&step=60": {
			{"sentence", "not bad", "says positive"},
			{"sentence", "good, not bad", "says positive"},
			{"sentence", "bad, not good", "says negative"},
			{"sentence", "The hotel wasn't great", `Unknown, so read as zeros: \"hotel\".`},
			{"sentence", "$x$ %d <b>one two", `\"b\", 2 more.`},
			{"sentence", "the film", "only a guess"},
			{"sentence", "", "no words to read"},
			{"sentence", "?!", "no words to read"},
		},
		"part=4&step=80": {
			{"sum", "0+0", "0 + 0 = 0, which is exact"},
			{"sum", "1,023 1", "1023 + 1 = 1024, which is exact"},
			{"sum", "999999999999 + 999999999999", "= 1999999999998, which is exact"},
			{"sum", "", "Type two whole numbers"},
			{"sum", "-1 + 2.5", "Type two whole numbers"},
			{"sum", "1234567890123 + 1", "up to 12 digits"},
		},
		"part=4": {
			{"sum", "1500 + 727", "wrong: the sum is 2227"},
			{"sum", "11 + 3", `"values":[1,1,0,0,0]`}, // the carries of 1011 + 0011
		},
		"part=5&step=40": {
			{"letters", "DD bb a", "writes “dba”, which is right"},
			{"letters", "abcdabcd", "not “abcdabcd”"},
			{"letters", "a$é", "It knows a, b, c and d."},
			{"letters", " ", "no letters to read"},
		},
		"part=6&step=25": {
			{"text", "Not bad. The film was fun? it", "6 words: both ways 6"},
			{"text", "Fun? it", "have no tag"},
			{"text", "it was good", "no finished sentence"},
			{"text", "?.", "no finished sentence"},
			{"text", "", "no finished sentence"},
		},
	} {
		p := open(t, shapesSlug, query)
		step := p.Step()
		for _, each := range trials {
			if err := p.Set(each.control, each.value); err != nil || p.Step() != step {
				t.Fatalf("%s=%s: at step %d, %v", each.control, each.value, p.Step(), err)
			}
			if !strings.Contains(checkFrame(t, p, each.value), each.wanted) {
				t.Errorf("%s&%s=%s: the frame lacks %s", query, each.control, url.QueryEscape(each.value), each.wanted)
			}
		}
	}
}

func TestShapesExtremesGiveAFrameInEveryTask(t *testing.T) {
	for _, task := range course(t).Lesson(shapesSlug).Stage.Control("task").Options {
		for _, extreme := range []string{
			"cell=rnn&hidden=32&rate=0.3&t=100&tune=-3&note=c5&pitch=554",
			"cell=lstm&hidden=1&t=1&tune=7,7,7,7,7,7,7,7,7,7,7,7,7,7,-3&pitch=255",
		} {
			query := "step=3&task=" + task.Value + "&" + extreme
			checkFrame(t, open(t, shapesSlug, query), query)
		}
	}
}

func TestShapesDerivationDescribesTheData(t *testing.T) {
	derivation := course(t).Lesson(shapesSlug).DerivationHTML
	for _, text := range []string{
		fmt.Sprintf("%d words: %s.", len(sequences.Vocabulary), strings.Join(sequences.Vocabulary, ", ")),
		fmt.Sprintf("%d samples to train on, and %d others", sequences.TrainSize, sequences.TestSize),
	} {
		if !strings.Contains(derivation, text) {
			t.Errorf("it lacks %q", text)
		}
	}
}
