version: "2"
run:
  build-tags: [numpy, nginx, reveal, animation, axe]
linters:
  default: standard
  enable: [copyloopvar, errorlint, gocritic, intrange, misspell, modernize, nilerr, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    misspell:
      ignore-rules: [adaline]
  exclusions:
    generated: lax
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/hyperplane/hyperplane]
