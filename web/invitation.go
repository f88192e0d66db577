package web

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/classroom"
)

// newClass gives a teacher's page a secret. The server keeps nothing of it.
func (s *Server) newClass(w http.ResponseWriter, r *http.Request) {
	if !s.admits(r) {
		http.Error(w, "Only the course's own pages may start a class.", http.StatusForbidden)
		return
	}
	secret := classroom.NewSecret()
	id, _, err := classroom.IDOf(secret)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	sendJSON(w, r, map[string]string{"secret": secret, "id": id, "code": classroom.CodeOf(id)})
}

// invitation is how students reach a class.
type invitation struct {
	Link string `json:"link"`
	// Either there is a QR code, as a data address, or an obstacle: loopback, offline or forwarded.
	QR       string `json:"qr,omitempty"`
	Obstacle string `json:"obstacle,omitempty"`
}

// invitation answers for any code, so it tells nobody which are in use.
func (s *Server) invitation(w http.ResponseWriter, r *http.Request) {
	code := classroom.TidyCode(r.PathValue("code"))
	if len(code) != classroom.CodeLength {
		http.Error(w, errNotACode.Error(), http.StatusBadRequest)
		return
	}
	answer := invitation{Link: s.absolute(r, "join/"+code)}
	link, err := url.Parse(answer.Link)
	if err != nil {
		http.Error(w, "The request's host is not an address.", http.StatusBadRequest)
		return
	}
	if link.Host, answer.Obstacle = s.hostForOthers(r, link); answer.Obstacle == "" {
		answer.Link, answer.QR = link.String(), qrCode(link.String())
	}
	sendJSON(w, r, answer)
}

// hostForOthers returns the host of a link as other devices must write it, or why they cannot reach it.
func (s *Server) hostForOthers(r *http.Request, link *url.URL) (host, obstacle string) {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	proxied := s.Address != nil || r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("X-Forwarded-Proto") != ""
	switch {
	case proxied && !onlyHere(link.Hostname()):
		return link.Host, ""
	case local == nil || s.listening == nil || s.listening.IsLoopback():
		return link.Host, "loopback"
	case !onlyHere(link.Hostname()) && !local.IP.IsLoopback():
		return link.Host, ""
	case proxied || !local.IP.IsLoopback():
		return link.Host, "forwarded" // as into a container, whose own address is of no use outside it
	}
	addresses := LocalAddresses()
	if len(addresses) == 0 {
		return link.Host, "offline"
	}
	return net.JoinHostPort(addresses[0], strconv.Itoa(local.Port)), ""
}

// onlyHere reports whether a host means "this computer" wherever it is read.
func onlyHere(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.HasSuffix("."+strings.ToLower(host), ".localhost") || err == nil && (address.IsLoopback() || address.IsUnspecified())
}

// LocalAddresses returns this computer's IPv4 addresses on its networks, the likeliest to be a classroom's first.
func LocalAddresses() []string {
	type candidate struct {
		address string
		rank    int
	}
	var found []candidate
	interfaces, _ := net.Interfaces() // without them there is no address
	for _, each := range interfaces {
		if each.Flags&net.FlagRunning == 0 || each.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
			continue // the last is a VPN
		}
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
				found = append(found, candidate{network.IP.String(), rankOf(each.Name)})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
	addresses := make([]string, len(found))
	for i, each := range found {
		addresses[i] = each.address
	}
	return addresses
}

// rankOf puts Wi-Fi first, and the networks of virtual machines and containers last.
func rankOf(name string) int {
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(name), prefix) })
	}
	switch {
	case starts("wl", "wi-fi"):
		return 0
	case starts("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vboxnet", "virtualbox", "lxc", "lxd", "podman", "cni"):
		return 2
	default:
		return 1
	}
}
