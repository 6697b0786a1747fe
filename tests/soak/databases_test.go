package soak

import (
	"fmt"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox/servers"
)

const (
	database    = "WaitForDatabase"
	sqlPassword = "sql-s3cret-0123456789"
)

func (w *world) addValkey(t *testing.T) service {
	server := servers.NewValkey(t)
	server.Start()
	client := redis.NewClient(&redis.Options{Addr: server.Address, Password: servers.ValkeyPassword, ReadTimeout: patience})
	t.Cleanup(func() { _ = client.Close() })
	w.secrets = append(w.secrets, servers.ValkeyPassword)

	return w.addService(t, "Valkey", server.Address, func(address string, id int) target {
		return target{
			resource: database,
			inputs:   object{"url": "redis://:" + servers.ValkeyPassword + "@" + address, "key": nameOf(id)},
			set: func(s state) error {
				return client.Do(t.Context(), pick(s, []any{"SET", nameOf(id), s.step}, []any{"DEL", nameOf(id)})...).Err()
			},
		}
	})
}

func (w *world) addPostgres(t *testing.T) service {
	server := servers.NewPostgres(t)
	server.Start()
	server.Run("CREATE TABLE steps (id int, step int, ready boolean); CREATE ROLE reader LOGIN PASSWORD '" + sqlPassword + "'; GRANT SELECT ON steps TO reader")
	return w.addSQL(t, "PostgreSQL", server.Address, "postgres://reader:%s@%s/postgres?sslmode=disable", server.Run)
}

func (w *world) addMySQL(t *testing.T) service {
	server := servers.NewMySQL(t)
	server.Start()
	server.Run("CREATE DATABASE soak; USE soak; CREATE TABLE steps (id int, step int, ready boolean); " +
		"CREATE USER reader IDENTIFIED BY '" + sqlPassword + "'; GRANT SELECT ON steps TO reader")
	return w.addSQL(t, "MySQL", server.Address, "mysql://reader:%s@%s/soak", func(sql string) string { return server.Run("USE soak; " + sql) })
}

func (w *world) addMongoDB(t *testing.T) {
	server := servers.NewMongoDB(t)
	server.Launch()
	server.AwaitPrimary()
	w.addSwitched(t, "MongoDB", server.Address, database, func(address string) object { return object{"url": "mongodb://" + address} })
}

// addSQL keeps a row for each step of a target. The URL's format takes a password and an address.
func (w *world) addSQL(t *testing.T, name, backend, url string, run func(sql string) string) service {
	w.secrets = append(w.secrets, sqlPassword)
	return w.addService(t, name, backend, func(address string, id int) target {
		return target{
			resource: database,
			inputs: object{
				"url":   fmt.Sprintf(url, sqlPassword, address),
				"query": fmt.Sprintf("SELECT ready FROM steps WHERE id = %d ORDER BY step DESC LIMIT 1", id),
				// A login costs a process or a key exchange, and the other waits need the CPU.
				"pollInterval": "400ms",
			},
			set: func(s state) error {
				run(fmt.Sprintf("INSERT INTO steps VALUES (%d, %d, %t)", id, s.step, s.ready))
				return nil
			},
		}
	})
}
