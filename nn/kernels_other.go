//go:build !amd64 || purego

package nn

func affine(z, x, w, b []float64, inputs int) { affinePortable(z, x, w, b, inputs) }
func inputGradient(gradX, delta, w []float64, inputs int, add bool) {
	inputGradientPortable(gradX, delta, w, inputs, add)
}
func addOuterProducts(gradW, delta, x []float64, inputs int) {
	addOuterProductsPortable(gradW, delta, x, inputs)
}
func addRowSums(sum, m []float64)                       { addRowSumsPortable(sum, m) }
func multiply(y, a, x []float64)                        { multiplyPortable(y, a, x) }
func addMultiplied(y, a, x []float64)                   { addMultipliedPortable(y, a, x) }
func addScaled(y []float64, scale float64, x []float64) { addScaledPortable(y, scale, x) }
func scaleBy(v []float64, scale float64)                { scalePortable(v, scale) }
func tanhOf(a, z []float64)                             { tanhPortable(a, z) }
func sigmoidOf(a, z []float64)                          { sigmoidPortable(a, z) }
func expOf(a, z []float64)                              { expPortable(a, z) }
func reluOf(a, z []float64)                             { reluPortable(a, z) }
func geluOf(a, z []float64)                             { geluPortable(a, z) }
func softplusOf(a, z []float64)                         { softplusPortable(a, z) }
func tanhChain(grad, a []float64)                       { tanhChainPortable(grad, a) }
func sigmoidChain(grad, a []float64)                    { sigmoidChainPortable(grad, a) }
func reluChain(grad, a []float64)                       { reluChainPortable(grad, a) }
func geluChain(grad, z, a []float64)                    { geluChainPortable(grad, z, a) }

func adamStep(params, grads, mean, square []float64, rate, squareScale float64) {
	adamPortable(params, grads, mean, square, rate, squareScale)
}
