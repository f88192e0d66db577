// Command generator writes the AVX2 and AVX-512 kernels of package nn. It is a module of its
// own, so that building Hyperplane does not need avo.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("amd64,!purego")
	product("productAVX2", false)
	product("transposedProductAVX2", true)
	elementwiseKernels()
	softplusKernel()
	geluKernels()
	build.Generate()
}
