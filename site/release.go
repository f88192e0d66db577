//go:build release

package site

import "embed"

// scripts/dist.sh builds the engine from this same source, and leaves it here while it builds the programs.
//
//go:embed engine
var released embed.FS

func init() { carried = released }
