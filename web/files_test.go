package web

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/session"
)

func tableOf(rows, columns int) session.Command {
	var text strings.Builder
	rng := rand.New(rand.NewPCG(1, 1))
	for range rows {
		sum := 0.0
		for range columns - 1 {
			v := rng.NormFloat64()
			sum += v
			fmt.Fprintf(&text, "%.2f,", v)
		}
		fmt.Fprintln(&text, sum > 0)
	}
	return session.Command{Op: "file", Name: "mine.csv", Content: []byte(text.String())}
}

func (p *page) use(file session.Command) {
	p.t.Helper()
	if problem := p.do(file) + p.do(session.Command{Op: "use"}); problem != "" {
		p.t.Fatal(problem)
	}
}

func TestRowsEnterALinkOnlyWhenAskedFor(t *testing.T) {
	f := start(t)
	p := f.open(t, "mlp", "")
	p.use(tableOf(40, 4))
	if want := "data=file&file=" + p.Setup.File; p.Setup.Query != want {
		t.Errorf("the address is %s", p.Setup.Query)
	}

	// Another page gets nothing from the hash, and waits for the file itself.
	other := f.dial(t)
	other.send(session.Command{Op: "open", Lesson: "mlp", Query: p.Setup.Query})
	other.until(func() bool { return string(other.layers["need"]) == `"`+p.Setup.File+`"` })
	if problem := other.do(tableOf(41, 4)); !strings.Contains(problem, "is not the file") || other.Status != nil {
		t.Errorf("another file gave %q", problem)
	}
	if other.do(tableOf(40, 4)); other.picture() != p.picture() {
		t.Error("the file gave another picture")
	}

	p.do(session.Command{Op: "share", Value: "on"})
	if shared := f.open(t, "mlp", p.Setup.Query); shared.picture() != p.picture() {
		t.Errorf("%s gave another picture", p.Setup.Query)
	}
	// The choice was for that file alone.
	if p.use(tableOf(3000, 4)); p.Setup.Shared {
		t.Error("the next file was shared too")
	}
	if problem := p.do(session.Command{Op: "share", Value: "on"}); !strings.Contains(problem, "share the run file instead") {
		t.Errorf("a large file gave %q", problem)
	}
}

func TestABadFileLeavesTheRunAsItWas(t *testing.T) {
	p := start(t).open(t, "mlp", "step=3")
	before := p.picture()
	p.do(session.Command{Op: "file", Content: []byte("a,b\n1,2\n3\n4,5\n")})
	for _, op := range []string{"preview", "use"} {
		if problem := p.do(session.Command{Op: op}); !strings.Contains(problem, "row 3 has 1 cells") || p.picture() != before {
			t.Errorf("%s gave %q", op, problem)
		}
	}
}

func TestFilesAreHeldOnlyWhileTheirPageIsAndWithinALimit(t *testing.T) {
	f := start(t)
	p, file := f.open(t, "perceptron", ""), tableOf(5000, 4)
	p.use(file)
	if held := f.held.Load(); held < int64(len(file.Content))+3*8*5000*4 {
		t.Errorf("%d bytes are held", held)
	}
	f.held.Add(limits.HeldBytes)
	if problem := p.do(file); !strings.Contains(problem, "everyone's files") || p.do(session.Command{Op: "step"}) != "" {
		t.Errorf("a full server gave %q", problem)
	}
	f.held.Add(-limits.HeldBytes)
	_ = p.conn.Close()
	if f.sockets.Wait(); f.held.Load() != 0 {
		t.Errorf("%d bytes are still held", f.held.Load())
	}
}

// wideTable is 90 KB of categories, which make over a million numbers.
func wideTable() session.Command {
	var text strings.Builder
	for row := range 2000 {
		for column := range 14 {
			fmt.Fprintf(&text, "%c%c,", 'p'+(row+column)%5, 'p'+(row/5)%10)
		}
		fmt.Fprintln(&text, row%2)
	}
	return session.Command{Op: "file", Name: "wide.csv", Content: []byte(text.String())}
}

func TestAFileCountsByTheNumbersThatItMakes(t *testing.T) {
	f := start(t)
	p := f.open(t, "mlp", "step=3")
	before := p.picture()
	f.held.Add(limits.HeldBytes - 10<<20)
	if problem := p.do(wideTable()); !strings.Contains(problem, "everyone's files") || p.picture() != before {
		t.Errorf("a small file of many categories gave %q", problem)
	}
	p.use(tableOf(5000, 4))
}

func TestLargeFilesWaitForEachOtherAndNothingElseDoes(t *testing.T) {
	f := start(t)
	waiting, leaving, other := f.open(t, "mlp", ""), f.open(t, "mlp", ""), f.open(t, "mlp", "")
	f.cores.lane <- struct{}{}
	for _, p := range []*page{waiting, leaving} {
		p.do(wideTable())
		p.send(session.Command{Op: "use"})
	}
	other.use(tableOf(40, 4))
	other.do(session.Command{Op: "step"})
	_ = leaving.conn.Close()
	<-f.cores.lane
	waiting.until(func() bool { return waiting.Setup.FileName == "wide.csv" })
	_, _ = waiting.conn.Close(), other.conn.Close()
	if f.sockets.Wait(); f.cores.taken() != 0 || f.held.Load() != 0 {
		t.Errorf("%d places and %d bytes are still held", f.cores.taken(), f.held.Load())
	}
}
