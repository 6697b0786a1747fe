package main

import (
	"net"
	"os"
	"strconv"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

// lagToMongoDB opens a way to a server that already runs, so that its own start is no part of the lag.
func (b *bench) lagToMongoDB() []row {
	port := must(sandbox.FreePort())
	mongod := must(sandbox.Start("mongod", "--bind_ip", "127.0.0.1", "--port", strconv.Itoa(port), "--nounixsocket",
		"--dbpath", must(os.MkdirTemp(b.scratch, ""))))
	defer mongod.Kill()
	check(mongod.Await(b.ctx, func() error {
		conn, err := net.Dial("tcp", sandbox.Loopback(port))
		if err != nil {
			return err
		}
		return conn.Close()
	}))

	return b.lagToServer("MongoDB", sandbox.Loopback(port), "WaitForDatabase", "mongodb", func(address string) string { return "mongodb://" + address })
}
