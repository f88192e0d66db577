//go:build !race

// Racing three cells on eleven seeds takes too long under the race detector.

package lessons_test

import (
	"testing"
	"time"
)

const gatesPlainNearChance = "abs(rnn_accuracy - 0.5) < 0.1"

func TestGatesWinTheRace(t *testing.T) {
	t.Parallel()
	// The last part is the same race, and also measures the GRU's state.
	const faintTraceGrows = " && last_state > 5 * first_state"
	claim(t, "gates", "part=6&step=100", "updates == 1000 && lstm_accuracy >= 0.95 && gru_accuracy >= 0.95 && "+gatesPlainNearChance+faintTraceGrows)
	claim(t, "gates", "part=4&lag=5&step=30", "rnn_accuracy >= 0.95")
}

func TestGatesThatStartHalfShutLoseTheRace(t *testing.T) {
	t.Parallel()
	claim(t, "gates", "part=5&step=100", "abs(lstm_accuracy - 0.5) < 0.1 && abs(gru_accuracy - 0.5) < 0.1 && "+gatesPlainNearChance)
}

// The time is the player's own, and not a clock's.
func TestGatesRaceEndsWithinFifteenSecondsOfPlay(t *testing.T) {
	const tick = 50 * time.Millisecond
	p := open(t, "gates", "part=4")
	p.Play()
	for range 15 * time.Second / tick {
		p.Elapse(tick)
		work(t, p)
	}
	if updates := p.Draw().Measures["updates"]; updates != 1000 {
		t.Errorf("%v updates", updates)
	}
}
