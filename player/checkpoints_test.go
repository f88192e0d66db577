package player

import (
	"testing"
	"time"

	"github.com/hyperplane/hyperplane/internal/limits"
)

// bulky is a counter that claims a megabyte, and counts the times it is settled.
type bulky struct {
	counter
	settled int
}

func (b *bulky) Clone() Sim { return new(*b) }
func (b *bulky) Cost() Cost { return Cost{Step: time.Microsecond, Bytes: 1 << 20} }
func (b *bulky) Settle()    { b.settled++ }

func bulkyAt(t *testing.T, query string) *Player {
	t.Helper()
	stage := *counterStage
	stage.New = func(Settings) (Sim, error) { return new(bulky), nil }
	run, err := parse(query)
	must(t, err)
	p, err := Reach(&stage, run)
	must(t, err)
	return p
}

func TestManyEditsKeepCheckpointsUnderTheirCap(t *testing.T) {
	const start, edits = 100_000, 100
	p := bulkyAt(t, "step=100000")
	for range edits {
		p.Forward()
		must(t, p.Work(Unlimited{}))
		must(t, p.Set("put", "7"))
		if kept := len(p.checkpoints.moments); kept<<20 > limits.CheckpointBytes {
			t.Fatalf("%d MB of checkpoints at step %d", kept, p.Step())
		}
	}
	p.Seek(start + edits/2)
	if must(t, p.Work(Unlimited{})); p.Sim().(*bulky).Total != 7 {
		t.Errorf("an edit was lost: %+v", p.Sim())
	}
}

func TestARowOfEditsIsSettledOnce(t *testing.T) {
	p := bulkyAt(t, "edit=0:put:1&edit=0:put:2&edit=3:put:3&edit=3:put:4&step=9")
	if must(t, p.Set("put", "5")); p.Sim().(*bulky).settled != 3 {
		t.Errorf("%+v", p.Sim())
	}
}
