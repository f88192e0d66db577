FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /out/hyperplane ./cmd/hyperplane \
    && sh scripts/licences.sh > /out/LICENCES.txt

FROM scratch
COPY --from=build /out/ /
USER 65532:65532
EXPOSE 8080
# The address is here and not in CMD, so that it stays when further flags are given.
ENTRYPOINT ["/hyperplane", "serve", "-addr", ":8080"]
