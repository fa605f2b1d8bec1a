package database

import (
	"errors"
	"net/url"
	"slices"
	"strings"
)

// errBadAddress repeats nothing of the address: where it cannot be parsed, there is no telling which part is the password.
var errBadAddress = errors.New("the address must look like postgres://user:password@host:5432/database, " +
	"with any @ / ? # % or space in a name or a password written as %40 %2F %3F %23 %25 %20")

// Address is a server's URL.
type Address struct {
	scheme string
	// WithSecrets has the secrets, and public is the rest.
	WithSecrets, Public string
	secrets             []string
}

// String keeps the secrets out of anything that is printed.
func (a Address) String() string { return a.Public }

func ParseAddress(text string) (Address, error) {
	text = strings.TrimSpace(text)
	u, err := url.Parse(text)
	if err != nil || servers[u.Scheme] == nil || !strings.HasPrefix(text, u.Scheme+"://") {
		return Address{}, errBadAddress
	}
	// Any other @ means that a password has a mark in it which ended it early, and its rest would pass for a host or a database.
	marks := strings.Count(text, "@")
	if marks > 1 || marks == 1 && u.User == nil || strings.Contains(text, "#") {
		return Address{}, errBadAddress
	}
	a := Address{scheme: u.Scheme, WithSecrets: text}
	if password, has := u.User.Password(); has {
		a.secrets, u.User = append(a.secrets, password), url.User(u.User.Username())
	}
	var settings []string
	for setting := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, _ := strings.Cut(setting, "=")
		name, nameErr := url.PathUnescape(strings.ToLower(name))
		value, valueErr := url.PathUnescape(value)
		switch {
		case nameErr != nil || valueErr != nil || setting != "" && !strings.Contains(setting, "="):
			return Address{}, errBadAddress
		case strings.Contains(name, "password") || name == "pwd":
			a.secrets = append(a.secrets, value)
		default:
			settings = append(settings, setting)
		}
	}
	u.RawQuery = strings.Join(settings, "&")
	a.Public, a.secrets = u.String(), slices.DeleteFunc(a.secrets, func(secret string) bool { return secret == "" })
	return a, nil
}

// withPassword returns the address with another password.
func (a Address) withPassword(password string) (Address, error) {
	u, err := url.Parse(a.WithSecrets)
	if err != nil {
		return a, errBadAddress
	}
	u.User = url.UserPassword(u.User.Username(), password)
	return ParseAddress(u.String())
}

// account is the user and the server, to which a password belongs.
func (a Address) account() string {
	u, err := url.Parse(a.Public)
	if err != nil {
		return a.Public
	}
	return u.User.String() + "@" + u.Host + " " + u.Query().Get("host") + " " + u.Query().Get("hostaddr")
}

// Redact takes the secrets out of what a driver or a server has said.
func (a Address) Redact(text string) string {
	for _, secret := range a.secrets {
		text = strings.NewReplacer(secret, "***", url.PathEscape(secret), "***").Replace(text)
	}
	return text
}
