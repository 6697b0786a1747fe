package dbprobe

import (
	"crypto/tls"
	"strconv"

	"github.com/go-sql-driver/mysql"
)

// newMySQL passes on no option but those it reads itself. The driver's own include several
// statements in a query, and access to local files.
func newMySQL(to target) (driver, error) {
	address, err := to.oneAddress("3306")
	if err != nil {
		return nil, err
	}
	security, err := to.takeSecurity()
	if err != nil {
		return nil, err
	}
	config := mysql.NewConfig()
	config.Net, config.Addr = "tcp", address.String()
	config.User, config.Passwd, config.DBName = to.user, to.password, to.database
	config.ConnectionAttributes = "program_name:" + applicationName
	config.Logger = &mysql.NopLogger{}
	config.TLS, config.AllowFallbackToPlaintext = mySQLTLS(security, address.Host), security.mode == preferred
	// Cloud IAM logins send their token in the clear, which is safe only inside TLS.
	cleartext, _ := strconv.ParseBool(to.options.take("allowcleartextpasswords"))
	config.AllowCleartextPasswords = cleartext && security.mode > preferred
	return mySQL{config}, nil
}

// mySQLTLS reaches MySQL 5.7 too. Its only key exchange that Go has is RSA, which Go no longer offers
// by itself, and some of its builds stop at TLS 1.1. That still beats the plain text that
// "preferred" would accept.
func mySQLTLS(security security, host string) *tls.Config {
	config := security.config(host)
	if config == nil {
		return nil
	}
	for _, suite := range tls.CipherSuites() {
		config.CipherSuites = append(config.CipherSuites, suite.ID)
	}
	config.CipherSuites = append(config.CipherSuites, tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
		tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA)
	if security.mode == preferred {
		config.MinVersion = tls.VersionTLS10
	}
	return config
}
