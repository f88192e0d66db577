package runfile_test

import (
	"errors"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/lessons"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/runfile"
)

func onPage(t *testing.T, text string) (*runfile.File, *player.Stage, player.Run, error) {
	t.Helper()
	file, err := runfile.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	stages := lessons.Stages()
	stage := stages[slices.IndexFunc(stages, func(s *player.Stage) bool { return s.Slug == file.Slug() })]
	run, err := file.Run(stage)
	return file, stage, run, err
}

const corners = `"data":{"x":[[0,0],[0,1],[1,0],[1.5,1]],"y":`

func TestAFilesOwnSamplesAndWeightsTrainOnAPageToTheSameWeights(t *testing.T) {
	for _, fields := range []string{
		`"model":"perceptron",` + corners + `[0,1,1,0]}`,
		`"model":"perceptron","batch":1,"shuffle":true,"seed":4,"data":{"x":[[1,2,3],[3,1,2],[2,2,2]],"y":[1,0,1]},"weights":{"w":[1,0,-1],"b":2}`,
		`"model":"perceptron","data":{"name":"overlap"},"weights":{"w":[0,1],"b":0.5},"rate":1`,
		`"model":"adaline","batch":3,"loss":"squared",` + corners + `[0,0,0,1]},"weights":{"w":[0.5,-1],"b":0.25}`,
		`"model":"mlp","hidden":[4],"rate":0.5,"loss":"cross-entropy",` + corners + `[[0],[1],[1],[0]]}`,
		`"model":"mlp","output":"softmax","optimizer":"adam","batch":3,"l2":0.1,` + corners + `[[0,0,1],[0,1,0],[1,0,0],[0,0,1]]}`,
		`"model":"mlp","data":{"name":"hills"},"hidden":[2],"weights":{"W1":[[1,2],[3,-4]],"b1":[0.5,0.6],"W2":[[0.7,0.8]],"b2":[0.9]}`,
	} {
		file, stage, run, err := onPage(t, `{"epochs":5,`+fields+`}`)
		if err != nil {
			t.Errorf("%s: %v", fields, err)
			continue
		}
		got, playErr := runfile.Play(stage, run, file.Epochs, func(int, int) {})
		want, trainErr := file.Train(nil, func(int, int) {})
		if playErr != nil || trainErr != nil || got.Epochs != want.Epochs || !reflect.DeepEqual(got.Weights, want.Weights) {
			t.Errorf("%s\npage:  %v %v\ntrain: %v %v", fields, got.Weights, playErr, want.Weights, trainErr)
		}
	}
}

func TestANetworkWithOneSampleOpensAsAWorkedExample(t *testing.T) {
	for _, fields := range []string{
		`"model":"mlp","data":{"x":[[0.5,-1,2]],"y":[[3,4]]},"hidden":[2],"shuffle":false`,
		`"model":"mlp","data":{"x":[[0.05,0.1]],"y":[[0.01]]},"hidden":[2],"activation":"sigmoid","output":"sigmoid","rate":0.5,
		 "weights":{"W1":[[0.15,0.2],[0.25,0.3]],"b1":[0.35,0.3],"W2":[[0.4,0.45]],"b2":[0.6]}`,
	} {
		file, stage, run, err := onPage(t, `{"epochs":5,`+fields+`}`)
		if err != nil {
			t.Fatal(err)
		}
		// The sixth pass shows the error after five updates.
		if run, err = stage.Amend(run, url.Values{"by": {"sample"}, "step": {"6"}}); err != nil {
			t.Fatal(err)
		}
		got, playErr := runfile.Play(stage, run, nil, nil)
		want, trainErr := file.Train(nil, func(int, int) {})
		if err := errors.Join(playErr, trainErr); err != nil || math.Abs(got.Measures["error"]-*want.Loss) > 1e-12 {
			t.Errorf("%s: the page has %v, and train %+v: %v", fields, got.Measures, want, err)
		}
	}
}

func TestAPageRefusesAFileThatItWouldTrainDifferently(t *testing.T) {
	const classes = `"model":"mlp",` + corners + `[[0],[1],[1],[0]]}`
	many := `"model":"adaline","data":{"x":[[1,2]` + strings.Repeat(",[1,2]", 300) + `],"y":[1` + strings.Repeat(",0", 300) + "]}"
	for fields, want := range map[string]string{
		classes: "with output sigmoid",
		classes + `,"output":"sigmoid","shuffle":false`:                 "with shuffle",
		classes + `,"output":"sigmoid","clip":1`:                        "without clip",
		classes + `,"hidden":[65]`:                                      "of 64 neurons",
		classes + `,"weights":{"W1":[[1]]}`:                             "weights.W1 must be 5 rows",
		`"model":"mlp",` + corners + `[[0],[0.5],[1],[0]]}`:             "a single 0 or 1",
		`"model":"mlp",` + corners + `[[0,1],[0,1],[1,0],[1,0]]}`:       "a single 0 or 1",
		`"model":"mlp","data":{"x":[[1]],"y":[[1]]},"optimizer":"adam"`: "optimizer sgd",
		`"model":"adaline","data":{"x":[[1,2,3]],"y":[1]}`:              "these have 3",
		`"model":"perceptron","data":{"x":[[1,2000]],"y":[1]}`:          "from -1000 to 1000",
		`"model":"rnn","data":{"x":[[[1]]],"y":[[1]]}`:                  "no lesson shows",
		many: "at most 300 samples",
	} {
		if _, _, _, err := onPage(t, "{"+fields+"}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100s: %v", fields, err)
		}
	}
}
