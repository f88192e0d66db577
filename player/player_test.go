package player

import (
	"errors"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/view"
)

// counter adds its rate at each step, and diverges past a million million.
type counter struct{ Total float64 }

func (c *counter) Step(s Settings, _ func()) Outcome {
	if c.Total += s.Number("rate"); c.Total > 1e12 {
		return Diverged
	}
	return Ordinary
}

func (c *counter) Apply(_ string, numbers []float64) error {
	if numbers[0] == 13 {
		return errors.New("unlucky")
	}
	c.Total = numbers[0]
	return nil
}

func (c *counter) Done() bool                           { return false }
func (c *counter) Clone() Sim                           { return new(*c) }
func (c *counter) Draw(*view.Frame, Settings)           {}
func (c *counter) Cost() Cost                           { return Cost{Step: time.Millisecond, Bytes: 8} }
func (c *counter) Save() any                            { return c }
func (c *counter) Restore(decode func(any) error) error { return decode(c) }

var counterStage = &Stage{
	Slug: "counter", Pace: 10, New: func(s Settings) (Sim, error) { return &counter{s.Number("from")}, nil },
	Controls: []Control{
		{Name: "rate", Effect: Live, Default: "1", Range: limits.Range{Max: 1e12}},
		{Name: "from", Default: "0", Range: limits.Range{Max: 100, Whole: true}},
		{Name: "put", Effect: Gesture, Merges: true, Range: limits.Range{Max: 100}},
		{Name: "hidden", Kind: Numbers, Default: "2", MaxCount: 3, Range: limits.Range{Min: 1, Max: 64, Whole: true}},
	},
}

func parse(query string) (Run, error) {
	values, _ := url.ParseQuery(query)
	return counterStage.Amend(Run{Settings: counterStage.Defaults()}, values)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func opened(t *testing.T, query string) *Player {
	t.Helper()
	run, err := parse(query)
	must(t, err)
	p, err := Reach(counterStage, run)
	must(t, err)
	return p
}

func expectAt(t *testing.T, p *Player, step int, total float64) {
	t.Helper()
	must(t, p.Work(Unlimited{}))
	if got := p.Sim().(*counter).Total; p.Step() != step || got != total {
		t.Errorf("at step %d with %v, want step %d with %v", p.Step(), got, step, total)
	}
}

func TestEditsReplayAndAnEditInThePastDropsTheFuture(t *testing.T) {
	p := opened(t, "edit=5:rate:10&step=8")
	expectAt(t, p, 8, 35)
	p.Seek(3)
	expectAt(t, p, 3, 3)
	p.Seek(6)
	expectAt(t, p, 6, 15)
	p.Seek(3)
	expectAt(t, p, 3, 3)
	for _, value := range []string{"4", "3", "2"} {
		must(t, p.Set("rate", value))
	}
	if edits := EditsQuery(p.Run().Edits); edits != "edit=3:rate:2" || p.Horizon() != 3 {
		t.Errorf("edits %s, horizon %d", edits, p.Horizon())
	}
}

func TestResetKeepsTheSettingsAndRestartsTheWeights(t *testing.T) {
	p := opened(t, "edit=0:put:7&edit=2:rate:10&edit=3:put:50&step=4")
	expectAt(t, p, 4, 60)
	must(t, p.Reset())
	p.Forward()
	expectAt(t, p, 1, 17)
}

func TestPlayKeepsItsPaceAndWaitsForADrag(t *testing.T) {
	p := opened(t, "")
	p.Play()
	for range 99 {
		must(t, p.Work(Unlimited{}))
		p.Elapse(10 * time.Millisecond)
	}
	expectAt(t, p, 10, 10)
	p.Hold(true)
	p.Elapse(time.Hour)
	if _, ever := p.Due(); ever {
		t.Error("a held run has work")
	}
	p.Hold(false)
	must(t, p.Work(Unlimited{}))
	if p.Step() > 12 {
		t.Errorf("it raced to step %d to make up for the wait", p.Step())
	}
}

func TestDivergenceIsAState(t *testing.T) {
	p := opened(t, "rate=3e11&step=9")
	if expectAt(t, p, 3, 9e11); !p.Diverged() || p.Horizon() != 3 {
		t.Errorf("diverged %v, horizon %d", p.Diverged(), p.Horizon())
	}
	must(t, p.Set("rate", "1"))
	p.Forward()
	expectAt(t, p, 4, 9e11+1)
}

func TestAnEditThatDoesNotFitEndsTheReplay(t *testing.T) {
	run, _ := parse("edit=2:put:13&edit=3:rate:5&step=9")
	p, err := Reach(counterStage, run)
	if err == nil || !strings.Contains(err.Error(), `"2:put:13": unlucky`) || p.Step() != 2 || len(p.Run().Edits) != 0 {
		t.Errorf("error %v at step %d", err, p.Step())
	}
}

func TestALongRunKeepsFewCheckpointsAndReopensFromASnapshot(t *testing.T) {
	p := opened(t, "")
	p.Extend(1_000_000)
	p.Seek(1_000_000)
	expectAt(t, p, 1_000_000, 1_000_000)
	if n, gap := len(p.checkpoints.moments), p.checkpoints.spacing; n > limits.Checkpoints || gap > 2*p.Step()/limits.Checkpoints {
		t.Errorf("%d checkpoints, %d apart", n, gap)
	}

	run := p.Run()
	if _, err := Open(counterStage, run); err == nil || !strings.Contains(err.Error(), "step must be from 0 to 10000") {
		t.Errorf("a link past the budget gave %v", err)
	}
	var err error
	run.Snapshot, err = p.Resume()
	must(t, err)
	run.Step += 5
	reopened, err := Open(counterStage, run)
	must(t, err)
	expectAt(t, reopened, 1_000_005, 1_000_005)
	reopened.Seek(12)
	expectAt(t, reopened, 12, 12)

	must(t, p.Set("put", "1"))
	if fresh, _ := p.Resume(); fresh == run.Snapshot {
		t.Error("a snapshot outlived a gesture at its step")
	}
}

func TestTheLogOfEditsHasALimit(t *testing.T) {
	p := opened(t, "step=1")
	for i := range limits.Edits {
		must(t, p.Set("rate", Join(i+2)))
		p.Forward()
		must(t, p.Work(Unlimited{}))
	}
	if err := p.Set("rate", "1"); !errors.Is(err, ErrTooManyEdits) {
		t.Errorf("got %v", err)
	}
}

func TestBadSettingsAreNamedWithTheirRange(t *testing.T) {
	for query, want := range map[string]string{
		"rate=abc":                    `rate must be a number from 0 to 1000000000000, not "abc"`,
		"rate=NaN":                    "rate must be a number",
		"rate=1,000":                  "rate must be a number",
		"from=1.5":                    "from must be a whole number from 0 to 100",
		"hidden=100000":               "hidden must be a list of 0 to 3 values, each a whole number from 1 to 64",
		"step=-1":                     "step must be a whole number",
		"colour=red":                  `no setting "colour": its settings are rate, from, hidden`,
		"edit=5":                      "edit must be step:name:value",
		"edit=5:from:1":               `cannot change "from": it can change rate, put`,
		"edit=5:rate:1&edit=4:rate:2": "out of order",
	} {
		if _, err := parse(query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", query, err)
		}
	}
	if run, err := parse("rate=0,03"); err != nil || run.Settings.Number("rate") != 0.03 {
		t.Errorf("0,03 gave %v, %v", run.Settings, err)
	}
}

func TestHistoryThinsWithoutLosingSpikes(t *testing.T) {
	var h, early History
	const count, spike, dip = 1_000_003, 777_777, 123
	jumps := map[int]float64{spike: 9, dip: -9}
	for i := range count {
		h.Add(math.Sin(float64(i)) + jumps[i])
		if i == 99 {
			early = h.Clone()
		}
	}
	var steps []float64
	for point := range slices.Chunk(h.Points(0), 2) {
		steps = append(steps, point[0])
	}
	if len(steps) > 2*historySpans+1 || !slices.IsSorted(steps) || steps[len(steps)-1] != count-1 ||
		!slices.Contains(steps, spike) || !slices.Contains(steps, dip) {
		t.Errorf("%d points: %v", len(steps), steps)
	}
	if points := early.Points(0); len(points) != 200 || points[199] != math.Sin(99) {
		t.Error("a clone changed with its original")
	}
	if h.Check(count) != nil || h.Check(count+1) == nil {
		t.Error("Check is wrong about the count")
	}
}
