package pgtest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
)

// ErrNoPooler is why no pooler could be started.
var ErrNoPooler = errors.New("PgBouncer is not installed; `make test` installs it")

const poolerSettings = `[databases]
* = host=127.0.0.1 port=%s user=tester password=%s
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = any
pool_mode = transaction
`

// StartPooler puts a PgBouncer in front of the server. It hands a connection to the next client after each transaction.
func (s *Server) StartPooler() (pooler *Server, err error) {
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		// Debian has it where only root's PATH looks.
		if program, err = exec.LookPath("/usr/sbin/pgbouncer"); err != nil {
			return nil, ErrNoPooler
		}
	}
	pooler = &Server{}
	pooler.dir, err = os.MkdirTemp("", "mapwright-pgbouncer-")
	if err != nil {
		return nil, err
	}
	if err := pooler.startPooler(program, s.Host); err != nil {
		pooler.Stop()
		return nil, err
	}
	return pooler, nil
}

func (s *Server) startPooler(program, behind string) error {
	attributes, err := s.unprivileged()
	if err != nil {
		return err
	}
	port, err := s.choosePort()
	if err != nil {
		return err
	}
	_, serverPort, _ := net.SplitHostPort(behind)
	settings := filepath.Join(s.dir, "pgbouncer.ini")
	if err := os.WriteFile(settings, fmt.Appendf(nil, poolerSettings, serverPort, Password, port), 0o644); err != nil {
		return err
	}
	s.process = exec.Command(program, settings)
	s.process.Dir, s.process.SysProcAttr = s.dir, attributes
	if err := s.process.Start(); err != nil {
		return err
	}
	return s.await()
}
