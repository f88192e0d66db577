package web

import (
	"testing"
	"time"
)

func (c *cores) taken() int { return len(c.places) + len(c.gate) + len(c.lane) }

func TestATurnThatYieldedEndsWithItsStep(t *testing.T) {
	long := turn{ctx: t.Context(), cores: newCores(), began: time.Now().Add(-time.Hour)}
	for !long.placed {
		long.Yield()
	}
	if !long.Spent() {
		t.Error("the run would go on for ever without a frame")
	}
}
