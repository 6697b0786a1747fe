package sandbox

import (
	"errors"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
)

// Ports come from below the kernel's ephemeral range, so that no outgoing connection takes one while its
// server is yet to start, or is restarting. Listening on a twin port keeps other test binaries off it.
const (
	firstPort = 11000
	portCount = 9000
)

var twins struct {
	sync.Mutex
	held []net.Listener
}

// FreePort returns a loopback port on which nothing listens, reserved until this process ends.
func FreePort() (int, error) {
	for range 1000 {
		port := firstPort + rand.IntN(portCount)
		twin, err := net.Listen("tcp", Loopback(port+portCount))
		if err != nil {
			continue
		}
		trial, err := net.Listen("tcp", Loopback(port))
		if err != nil {
			_ = twin.Close()
			continue
		}
		twins.Lock()
		twins.held = append(twins.held, twin)
		twins.Unlock()
		return port, trial.Close()
	}
	return 0, errors.New("found no free loopback port")
}

// Loopback returns the address of a port on 127.0.0.1.
func Loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }
