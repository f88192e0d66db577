package lessons

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/spreadsheet"
	"github.com/hyperplane/hyperplane/mlp"
	"github.com/hyperplane/hyperplane/player"
)

var mlpExports = []player.Export{
	{Name: "history", Label: "Error history (CSV)", Write: exportHistory},
	{Name: "predictions", Label: "Predictions (CSV)", Write: exportPredictions},
	{Name: "sample", Label: "Open the sample in Backpropagation", Opens: "backprop", Write: exportSample},
	{Name: "numpy", Label: "NumPy script", Write: func(p *player.Player, _ func()) (string, []byte, error) {
		sim := p.Sim().(*mlpSim)
		return fmt.Sprintf("network_epoch_%d.py", p.Step()), experiment.NumPyScript(sim.trainer.Net, sim.problem), nil
	}},
}

// numerals writes each number for a cell.
func numerals(values ...float64) []string { return strings.Split(player.Join(values...), ",") }

func exportHistory(p *player.Player, yield func()) (string, []byte, error) {
	now, sheet := p.Sim().(*mlpSim), spreadsheet.New()
	parts := []string{"train"}
	if now.tested() {
		parts = append(parts, "test")
	}
	classes := len(now.problem.Set.Classes) > 0
	sheet.Text("epoch")
	for _, part := range parts {
		if sheet.Text(part + " " + now.lossName()); classes {
			sheet.Text(part + " accuracy")
		}
	}
	sheet.EndRow()
	p.Review(yield, func(step int, each player.Sim) {
		sim := each.(*mlpSim)
		sheet.Text(numerals(float64(step))...)
		for i := range parts {
			if sheet.Text(numerals([]float64{sim.Train.Last, sim.Test.Last}[i])...); classes {
				sheet.Text(numerals([]float64{sim.TrainAccuracy, sim.TestAccuracy}[i])...)
			}
		}
		sheet.EndRow()
	})
	return "error-history.csv", sheet.Bytes(), nil
}

func exportPredictions(p *player.Player, yield func()) (string, []byte, error) {
	sim, sheet := p.Sim().(*mlpSim), spreadsheet.New()
	problem, set := sim.problem, sim.problem.Set
	sheet.Text("row", "part")
	sheet.Text(set.Columns()...)
	sheet.Text(set.Target, "predicted")
	for _, class := range set.Classes {
		sheet.Text("P(" + class + ")")
	}
	sheet.EndRow()

	var pass mlp.Pass
	for row := range set.Len() {
		part, place := "train", row
		if _, held := slices.BinarySearch(problem.Test.Rows, row); held {
			part = "test"
		}
		if set.Places != nil {
			place = set.Places[row]
		}
		sheet.Text(strconv.Itoa(place+1), part)
		for _, cell := range set.Cells(row) {
			if category, ok := cell.(string); ok {
				sheet.Text(category)
			} else {
				sheet.Text(numerals(cell.(float64))...)
			}
		}
		o := pass.Forward(sim.trainer.Net, problem.AppendInputs(nil, set.Row(row)))
		if len(set.Classes) == 0 {
			sheet.Text(numerals(set.Y[row], problem.Target.Undo(o[0]))...)
		} else {
			if sheet.Text(set.Classes[int(set.Y[row])], set.Classes[mlp.Class(o)]); len(o) == 1 {
				sheet.Text(numerals(1 - o[0])...)
			}
			sheet.Text(numerals(o...)...)
		}
		sheet.EndRow()
		yield()
	}
	return fmt.Sprintf("predictions-epoch-%d.csv", p.Step()), sheet.Bytes(), nil
}

// exportSample writes a run file of the network as it is now, and one sample as the network receives it.
func exportSample(p *player.Player, _ func()) (string, []byte, error) {
	sim, settings := p.Sim().(*mlpSim), p.Settings()
	net, set := sim.trainer.Net, sim.problem.Set
	row := max(0, settings.Int("sample")-1)
	if row >= set.Len() {
		return "", nil, errors.New("there is no such sample: click a point in the picture")
	}
	sample := sim.problem.Samples([]int{row})
	file, err := json.Marshal(map[string]any{
		"version": 1, "model": "mlp", "hidden": settings.Ints("hidden"), "activation": settings.Text("activation"),
		"output": net.Output().F, "loss": sim.trainer.Loss, "rate": settings.Number("rate"),
		"data":    map[string]any{"x": [][]float64{sample.X}, "y": [][]float64{sample.T}},
		"weights": experiment.NetworkWeights(net),
	})
	return fmt.Sprintf("sample %d at epoch %d", row+1, p.Step()), file, err
}
