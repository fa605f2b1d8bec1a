package postgres

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"mapwright/runtime/internal/database"
)

const connectWait = 10 * time.Second

var errBadPassword = errors.New("a password in the address cannot be used: write it again")

// parseConfig reads an address as libpq does.
func parseConfig(a database.Address) (*pgconn.Config, error) {
	// The driver's error repeats the address, so one that it cannot parse is tried without its secrets.
	config, err := pgconn.ParseConfig(withHost(a.WithSecrets))
	if err != nil {
		_, err = pgconn.ParseConfig(withHost(a.Public))
		return nil, cmp.Or(err, errBadPassword)
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectWait)
	c := clientSettings{config}
	config.RuntimeParams["client_encoding"] = "UTF8"
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"],
		c.take("fallback_application_name"), "mapwright")
	delete(config.RuntimeParams, "fallback_application_name")
	return config, errors.Join(c.setHostAddresses(), c.setKeepAlive(), c.setTLSVersions(), c.dropOthers())
}

// withHost names the host of an address that has only a hostaddr, which the driver would take for a local socket.
func withHost(text string) string {
	u, err := url.Parse(text)
	if err != nil || u.Hostname() != "" || u.Query().Has("host") || u.Query().Get("hostaddr") == "" {
		return text
	}
	return strings.TrimSuffix(text, "&") + "&host=" + url.QueryEscape(u.Query().Get("hostaddr"))
}

// clientSettings applies the settings that libpq keeps to itself. The driver would send them to the server,
// which refuses them.
type clientSettings struct{ *pgconn.Config }

func (c clientSettings) take(name string) string {
	text := c.RuntimeParams[name]
	delete(c.RuntimeParams, name)
	return text
}

// setHostAddresses leaves the hosts' names in place, since certificates and ~/.pgpass go by them.
func (c clientSettings) setHostAddresses() error {
	list := cmp.Or(c.take("hostaddr"), os.Getenv("PGHOSTADDR"))
	if list == "" {
		return nil
	}
	type server struct {
		host string
		port uint16
	}
	servers := []server{{c.Host, c.Port}}
	for _, fallback := range c.Fallbacks {
		servers = append(servers, server{fallback.Host, fallback.Port})
	}
	// The driver lists a server twice if it is to be tried with and without TLS.
	servers = slices.Compact(servers)
	addresses, byHost := strings.Split(list, ","), map[string][]string{}
	if len(addresses) != len(servers) {
		return fmt.Errorf(`"hostaddr" must have one address for each host, but it has %d for %d`,
			len(addresses), len(servers))
	}
	for i, text := range addresses {
		if text == "" {
			continue
		}
		if _, err := netip.ParseAddr(text); err != nil {
			return fmt.Errorf(`"hostaddr" must be an IP address, not %q`, text)
		}
		byHost[servers[i].host] = append(byHost[servers[i].host], text)
	}
	lookUp := c.LookupFunc
	c.LookupFunc = func(ctx context.Context, host string) ([]string, error) {
		if known := byHost[host]; known != nil {
			return known, nil
		}
		return lookUp(ctx, host)
	}
	return nil
}

func (c clientSettings) setKeepAlive() error {
	var errs []error
	number := func(name string, absent int) int {
		text := c.take(name)
		n, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(absent)))
		if err != nil {
			errs = append(errs, fmt.Errorf("%q must be a whole number, not %q", name, text))
		}
		return n
	}
	dialer := &net.Dialer{Timeout: c.ConnectTimeout, KeepAlive: -1, KeepAliveConfig: net.KeepAliveConfig{
		Enable:   number("keepalives", 1) != 0,
		Idle:     time.Duration(number("keepalives_idle", 0)) * time.Second,
		Interval: time.Duration(number("keepalives_interval", 0)) * time.Second,
		Count:    number("keepalives_count", 0),
	}}
	c.DialFunc = dialer.DialContext
	return errors.Join(errs...)
}

var tlsVersions = map[string]uint16{
	"tlsv1": tls.VersionTLS10, "tlsv1.1": tls.VersionTLS11, "tlsv1.2": tls.VersionTLS12, "tlsv1.3": tls.VersionTLS13,
}

func (c clientSettings) setTLSVersions() error {
	var limits [2]uint16
	for i, name := range []string{"ssl_min_protocol_version", "ssl_max_protocol_version"} {
		text := c.take(name)
		limits[i] = tlsVersions[strings.ToLower(text)]
		if text != "" && limits[i] == 0 {
			return fmt.Errorf("%q must be TLSv1, TLSv1.1, TLSv1.2 or TLSv1.3, not %q", name, text)
		}
	}
	for _, attempt := range append([]*pgconn.FallbackConfig{{TLSConfig: c.TLSConfig}}, c.Fallbacks...) {
		if attempt.TLSConfig != nil {
			attempt.TLSConfig.MinVersion, attempt.TLSConfig.MaxVersion = limits[0], limits[1]
		}
	}
	return nil
}

// dropOthers ignores the settings that only tune a connection, and refuses those that promise a check.
func (c clientSettings) dropOthers() error {
	ignored := []string{"tcp_user_timeout", "sslcompression", "gsslib", "gssdelegation", "load_balance_hosts"}
	for _, name := range ignored {
		c.take(name)
	}
	harmless := []string{"", "0", "disable", "prefer"}
	for _, name := range []string{"gssencmode", "requiressl", "requirepeer", "sslcrl", "sslcrldir"} {
		if text := c.take(name); !slices.Contains(harmless, text) {
			return fmt.Errorf(`the check that %q asks for is not supported: remove it, and use "sslmode"`, name)
		}
	}
	return nil
}
