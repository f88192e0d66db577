package session_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/session"
)

var monkeys = flag.Int("monkeys", 1, "how many seeds of random commands each lesson gets")

// monkey makes up commands that a page could send.
type monkey struct {
	*rand.Rand
	lesson *player.Lesson
}

func oneOf[T any](m monkey, items ...T) T { return items[m.IntN(len(items))] }

// number is usually small, which makes a valid index and a cheap size, and now and then at an end of its range.
func (m monkey) number(c player.Control) float64 {
	v := float64(m.IntN(4))
	switch roll := m.IntN(12); {
	case roll == 0:
		return oneOf(m, c.Range.Min, c.Range.Max)
	case roll < 4 && len(c.Stops) > 0:
		v = oneOf(m, c.Stops...)
	case roll < 7 && !c.Range.Whole:
		v = math.Round(100*m.NormFloat64()) / 100
	}
	return max(c.Range.Min, min(v, c.Range.Max))
}

func (m monkey) value(c player.Control) string {
	switch c.Kind {
	case player.Number:
		return player.Join(m.number(c))
	case player.Numbers:
		numbers := make([]float64, c.MinCount+m.IntN(min(c.MaxCount-c.MinCount, 4)+1))
		for i := range numbers {
			numbers[i] = m.number(c)
		}
		return player.Join(numbers...)
	case player.Choice:
		return oneOf(m, c.Options...).Value
	case player.Choices:
		return oneOf(m, c.Options...).Value + "," + oneOf(m, c.Options...).Value
	case player.Toggle:
		return oneOf(m, "on", "off")
	default:
		return c.Default[:m.IntN(len(c.Default)+1)]
	}
}

func (m monkey) command(p *page) session.Command {
	stage := m.lesson.Stage
	switch roll := m.IntN(40); {
	case roll < 12:
		return session.Command{Op: oneOf(m, "step", "step", "step", "step", "skip", "play", "back")}
	case roll < 14:
		return session.Command{Op: "seek", Step: m.IntN(p.Status.Horizon + 1)}
	case roll < 16:
		return session.Command{Op: oneOf(m, "reset", "pause", "predict", "use", "preview")}
	case roll == 16:
		return session.Command{Op: "part", Value: player.Join(1 + m.IntN(len(m.lesson.Parts)))}
	case roll == 17:
		c := oneOf(m, session.PageControls(m.lesson)[1:]...)
		return session.Command{Op: "set", Name: c.Name, Value: m.value(c)}
	case roll == 18 && len(stage.Exports) > 0:
		return session.Command{Op: "export", Name: oneOf(m, stage.Exports...).Name}
	case roll == 19:
		return session.Command{Op: oneOf(m, "share", "use"), Value: oneOf(m, "on", "off")}
	}
	// A new start wipes out the edits, so it gets fewer turns.
	c := oneOf(m, stage.Controls...)
	if c.Effect == player.Restart {
		c = oneOf(m, stage.Controls...)
	}
	return session.Command{Op: "set", Name: c.Name, Value: m.value(c), Hold: m.IntN(4) == 0}
}

// table has numbers of any size, perhaps an outlier, a category, a gap, and classes.
func (m monkey) table() session.Command {
	var text strings.Builder
	size := func() float64 { return oneOf(m, 1, 1, 1, 0, 1e-200, 1e-60, 1e98) }
	fmt.Fprintf(&text, "a,b,colour,size,kind\n1,,red,2,x\n%g,0,red,%g,y\n", size(), size())
	first, fourth := size(), size()
	for range oneOf(m, 3, 30, 30) {
		fmt.Fprintf(&text, "%.3g,%d,%s,%.3g,%s\n",
			first*m.NormFloat64(), m.IntN(3), oneOf(m, "red", "green", "blue"), fourth*m.ExpFloat64(), oneOf(m, "x", "y", "z"))
	}
	return session.Command{Op: "file", Name: "table.csv", Content: []byte(text.String())}
}

func TestRandomCommandsLeaveARunThatReopens(t *testing.T) {
	for _, entry := range course(t).Entries {
		for seed := range *monkeys {
			t.Run(fmt.Sprint(entry.Lesson.Slug, "/", seed), func(t *testing.T) {
				m, p := monkey{rand.New(rand.NewPCG(uint64(seed), uint64(entry.Number))), entry.Lesson}, newPage(t, entry.Lesson.Slug)
				table := m.table()
				p.turns = 200
				p.must(p.opening(fmt.Sprint("part=", 1+m.IntN(len(m.lesson.Parts)))))
				p.must(table)
				for range 4 {
					for range 15 {
						p.send(m.command(p)) // a refusal is as good a test as any: it must leave the run whole
					}
					p.checkReopens(table)
				}
			})
		}
	}
}
