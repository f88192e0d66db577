package lessons_test

import "testing"

func TestGatesTraceClaims(t *testing.T) {
	expect(t, "gates", "", "memory > 0.9")
	expect(t, "gates", "step=7", "finished == 1 && memory > 0.8")
	expect(t, "gates", "marks=1,2&step=1", "memory < 0")
	expect(t, "gates", "marks=1,4&step=7", "memory > 0") // a mark that misses the goal
	expect(t, "gates", "forget=shut&step=1", "abs(memory) < 0.02")
	expect(t, "gates", "input=open&step=7", "memory > 2")
	expect(t, "gates", "part=2&output=shut", "memory > 0.8 && state == 0")
	expect(t, "gates", "part=3", "state < -0.8")
	expect(t, "gates", "part=3&update=shut", "gap_from_plain > 0.1")
	expect(t, "gates", "part=3&reset=open", "gap_from_plain > 0.1")
	expect(t, "gates", "part=3&update=shut&reset=open&w_candidate=-1,0.5,3,0.2", "gap_from_plain < 1e-12")
}

func TestGatesBiasDecidesTheStartingGradient(t *testing.T) {
	claim(t, "gates", "part=4", "rnn_gradient < 1e-10 && lstm_gradient > 0.1 && gru_gradient > 0.1")
	claim(t, "gates", "part=5", "lstm_gradient < 1e-10 && gru_gradient < 1e-10")
	expect(t, "gates", "part=5&bias=1", "lstm_gradient < 0.001 && gru_gradient < 0.001")
	expect(t, "gates", "part=5&update=open", "abs(gru_gradient - 1) < 1e-12")
}

func TestGatesHoldsLeaveTrainingAlone(t *testing.T) {
	const race = "part=6&lag=5&step=20"
	expect(t, "gates", race+"&update=open", "gru_free_accuracy == 1 && gru_accuracy == 0.5 && lstm_accuracy == 1")
	expect(t, "gates", race, "answer > 0.9")
	expect(t, "gates", race+"&sample=2", "answer < 0.1")
	expect(t, "gates", "part=4&lag=1&budget=25&step=9", "updates == 25 && step == 3")
}

func TestGatesSayWhatHappened(t *testing.T) {
	expectTexts(t, "gates", map[string][]string{
		"":                                 {`"−0.7"`}, // an input that is still to come
		"gradients=on":                     {`"name":"∂E/∂c"`},
		"step=2":                           {"keeps 98% of the memory and writes 2%"},
		"step=2&t=1":                       {"keeps 2% of the memory and writes 98%", `"control":"forget","value":"shut"`},
		"forget=open":                      {"held open", `"control":"forget","value":"free"`},
		"part=2&gradients=on&forget=shut":  {"passes 0% of the gradient"},
		"part=3&cell=rnn&gradients=on&t=1": {"in units of"},
		"part=3&cell=rnn":                  {"With no gates"},
		"part=4":                           {"no cell gets 95%", `"0.982","50","0.404"`},
		"part=4&lag=3&step=20&output=shut": {"all get 95%", "as held, the LSTM gets 50%"},
	})
}

func TestGatesExtremesGiveAFrameInEveryView(t *testing.T) {
	const race = "task=race&lag=2&units=2&budget=10"
	for _, query := range []string{"part=2&gradients=on", "part=3&gradients=on", race, race + "&inside=on", race + "&inside=on&gradients=on&cell=gru"} {
		for _, c := range course(t).Lesson("gates").Stage.Controls {
			for _, value := range extremes(c) {
				p := open(t, "gates", query)
				if err := p.Set(c.Name, value); err != nil {
					t.Errorf("%s=%s: %v", c.Name, value, err)
				}
				forward(t, p, 1)
				checkFrame(t, p, query+"&"+c.Name+"="+value)
			}
		}
	}
}
