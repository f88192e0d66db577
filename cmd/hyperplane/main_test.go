package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/lessons"
	"github.com/hyperplane/hyperplane/player"
	"github.com/hyperplane/hyperplane/runfile"
)

func command(input string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = run(context.Background(), args, streams{strings.NewReader(input), &out, &errs})
	return code, out.String(), errs.String()
}

func trained(t *testing.T, input string, args ...string) experiment.Result {
	t.Helper()
	code, stdout, stderr := command(input, append([]string{"train"}, args...)...)
	var result experiment.Result
	if err := json.Unmarshal([]byte(stdout), &result); code != 0 || err != nil {
		t.Fatalf("%v: exit %d, %s", args, code, stderr)
	}
	return result
}

func TestHelpAndVersion(t *testing.T) {
	for flag, want := range map[string]string{"-help": "hyperplane train -data", "-version": "hyperplane "} {
		if code, stdout, _ := command("", flag); code != 0 || !strings.Contains(stdout, want) {
			t.Errorf("%s: exit %d, %s", flag, code, stdout)
		}
	}
}

func TestServePrintsItsAddressAndStopsCleanly(t *testing.T) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	printed, out := io.Pipe()
	exit := make(chan int)
	go func() { exit <- run(ctx, []string{"-addr", "127.0.0.1:0"}, streams{nil, out, io.Discard}) }()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	address := strings.TrimSpace(strings.TrimPrefix(line, "Hyperplane is running at "))
	response, err := http.Get(address + "healthz")
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	_ = response.Body.Close()
	if code, _, stderr := command("", "serve", "-addr", response.Request.URL.Host); code == 0 || !strings.Contains(stderr, "already in use") {
		t.Errorf("a second server: exit %d, %s", code, stderr)
	}
	if stop(); <-exit != 0 {
		t.Error("stopping was an error")
	}
}

func TestALinkAPlainFileAndASavedFileGiveTheSameWeights(t *testing.T) {
	want := trained(t, "", "http://localhost:8080/lessons/mlp?data=moons&hidden=4&step=30")
	plain := trained(t, `{"model":"mlp","data":{"name":"moons"},"hidden":[4],"epochs":30}`, "-")

	stage, _ := findStage("mlp")
	run, _ := stage.Amend(player.Run{Settings: stage.Defaults()}, map[string][]string{"data": {"moons"}, "hidden": {"4"}, "step": {"12"}})
	p, _ := player.Reach(stage, run)
	saved, _ := runfile.Save("mlp", 1, p)
	continued := trained(t, `{"epochs":30,`+string(saved[1:]), "-")
	if !reflect.DeepEqual(plain.Weights, want.Weights) || !reflect.DeepEqual(continued.Weights, want.Weights) || *want.TestAccuracy < 0.8 {
		t.Errorf("link %v\nplain %v\ncontinued %v", want.Weights, plain.Weights, continued.Weights)
	}
}

func TestEveryLessonsLinkTrains(t *testing.T) {
	for _, stage := range lessons.Stages() {
		if result := trained(t, "", "/embed/"+stage.Slug+"?step=3"); len(result.Measures) == 0 {
			t.Errorf("%s reports nothing", stage.Slug)
		}
	}
}

func TestTrainOnATable(t *testing.T) {
	// The rows are sorted, one input is far from zero, and another is constant.
	var table strings.Builder
	table.WriteString("kind,id,far,constant,size\n")
	for i := range 200 {
		fmt.Fprintf(&table, "%s,%d,%v,7,%v\n", []string{"low", "high"}[i/100], i, 1000+float64(i)/20, 3*float64(i)+0.5)
	}
	name := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(name, []byte(table.String()+"low,200,,7,1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"{}", `{"model":"perceptron"}`, `{"model":"adaline"}`} {
		r := trained(t, file, "-", "-data", name, "-target", "Kind")
		if *r.TestAccuracy < 0.95 || !slices.Equal(r.Data.Inputs, []string{"far", "constant", "size"}) || r.Data.RowsLeftOut != 1 || r.Data.TestRows != 60 {
			t.Errorf("%s: accuracy %v, %+v", file, *r.TestAccuracy, r.Data)
		}
	}
	if r := trained(t, "", "-data", name); r.Accuracy != nil || *r.TestRMSE > *r.BaselineRMSE/10 {
		t.Errorf("regression: error %v against %v", *r.TestRMSE, *r.BaselineRMSE)
	}
	if code, _, stderr := command("", "train", "-data", name, "-target", "sise"); code == 0 || !strings.Contains(stderr, `no column "sise": the columns are "kind"`) {
		t.Errorf("exit %d, %s", code, stderr)
	}
	if _, stdout, _ := command("", "inspect", name); !strings.HasPrefix(stdout, `{"rows":201,"columns":[{"name":"kind","kind":"category","missing":0}`) {
		t.Errorf("inspect printed %s", stdout)
	}
}

func TestBadInputGetsOneMessageThatNamesTheCause(t *testing.T) {
	const mlp, neuron = `{"model":"mlp","data":{"x":[[1],[2]],"y":[[1],[0]]},`, `{"model":"perceptron","data":{"x":[[1],[2]],"y":[1,0]},`
	for file, want := range map[string]string{
		"":                              "one complete JSON object",
		"{\n,}":                         "line 2",
		"{} {}":                         "more text",
		`{"model":"svm"}`:               "model must be one of perceptron, adaline, mlp",
		`{"model":"mlp"}`:               "data must have x and y",
		`{"version":2,"new":1}`:         "version must be 1",
		mlp + `"colour":1}`:             `unknown field, "colour"`,
		mlp + `"batch":0}`:              "batch must be a whole number from 1 to",
		mlp + `"rate":"abc"}`:           "rate must be a number from",
		mlp + `"hidden":[100000]}`:      "hidden must be a whole number from 1 to 1024",
		mlp + `"epochs":1.5}`:           "epochs must be a whole number",
		mlp + `"activation":"swish"}`:   "activation must be one of sigmoid",
		mlp + `"edits":["1:rate:1"]}`:   "edits needs a lesson",
		mlp + `"weights":{"W1":[[1]]}}`: "weights.W1 must be 5 rows of 1 numbers",
		mlp + `"output":"tanh","loss":"cross-entropy"}`:                     "needs a sigmoid or softmax output",
		mlp + `"activation":"linear","rate":10}`:                            "diverged in epoch",
		neuron + `"hidden":[2]}`:                                            "hidden does not apply to model perceptron",
		neuron + `"weights":{"w":[1],"b":0,"c":1}}`:                         `unknown field, "c"`,
		`{"model":"perceptron","data":{"x":[[1],[2,3]],"y":[1,0]}}`:         "data.x[1] has length 2",
		`{"model":"perceptron","data":{"x":[[1],[null]],"y":[1,0]}}`:        "data.x[1][0] is not a number",
		`{"model":"perceptron","data":{"x":[[1],[2]],"y":[1,-1]}}`:          "data.y[1] must be 0 or 1",
		`{"model":"adaline","data":{"x":[[9],[2]],"y":[1,0]},"rate":1}`:     "diverged",
		`{"model":"mlp","data":{"name":"/etc/hostname"}}`:                   "data must be one of circle",
		`{"lesson":"mlp","snapshot":{"step":1,"state":{"params":[1e300]}}}`: "snapshot cannot be used",
	} {
		code, stdout, stderr := command(file, "train", "-")
		if code == 0 || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, %s", file, code, stderr)
		}
	}
}

func TestImportsPointDownTheList(t *testing.T) {
	const module = "github.com/hyperplane/hyperplane/"
	order := []string{
		"cmd", "web", "site", "templates", "static", "sheet", "guide", "bundle", "classroom", "relay", "pace", "session",
		"runfile", "lessons", "experiment", "player", "view",
		"perceptron", "rnn", "mlp", "nn", "dataset", "internal",
	}
	rank := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		return slices.Index(order, top)
	}
	// What the player needs must stay small enough for WebAssembly.
	heavy := map[string]string{
		"a-h/templ": "templates", "go-echarts": "templates", "goldmark": "guide", "expr-lang": "guide",
		"excelize": "sheet", "html/charset": "sheet", "nats-io": "relay",
	}
	listing, err := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{join .Deps \" \"}}", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if !strings.HasPrefix(paths[0], module) {
			continue
		}
		for _, imported := range paths[1:] {
			if rank(paths[0]) < 0 || strings.HasPrefix(imported, module) && rank(imported) < rank(paths[0]) {
				t.Errorf("%s depends on %s", paths[0], imported)
			}
			for library, lowest := range heavy {
				if strings.Contains(imported, library) && rank(paths[0]) > rank(lowest) {
					t.Errorf("%s depends on %s", paths[0], imported)
				}
			}
		}
	}
}
