package runfile_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/hyperplane/hyperplane/runfile"
)

// FuzzTrain checks that any file gets an error, or a result that can be printed.
func FuzzTrain(f *testing.F) {
	for _, file := range []string{
		`{"model":"perceptron","data":{"x":[[0,1],[1e99,0]],"y":[0,1]},"weights":{"w":[1,2],"b":0},"rate":1,"shuffle":true}`,
		`{"model":"adaline","data":{"name":"draw"},"batch":3,"seed":2,"version":1}`,
		`{"model":"mlp","data":{"name":"hills"},"hidden":[2,1],"optimizer":"adam","l1":0.1,"l2":1,"clip":1,"activation":"gelu"}`,
		`{"model":"mlp","data":{"x":[[1]],"y":[[0,1]]},"hidden":[],"loss":"cross-entropy","weights":{"W1":[[1],[2]],"b1":[0,0]}}`,
		`{"model":"gru","data":{"x":[[[1],[2]]],"y":[[[0],[1]]]},"readout":"every","hidden":[1],"bidirectional":true}`,
		`{"model":"lstm","data":{"x":[[[1],[2]]],"y":[[0,1]]},"output":"softmax","epochs":0}`,
	} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		file, err := runfile.Parse(text)
		// A wide network or a long run is slow, and no different.
		if err != nil || file.Hidden != nil && slices.ContainsFunc(*file.Hidden, func(size float64) bool { return size > 64 && size <= 1024 }) {
			return
		}
		if file.Epochs == nil || *file.Epochs > 3 {
			file.Epochs = new(3.0)
		}
		if result, err := file.Train(nil, func(int, int) {}); err == nil {
			if _, err := json.Marshal(result); err != nil {
				t.Fatal(err)
			}
		}
	})
}
