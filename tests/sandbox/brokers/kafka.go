package brokers

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pulumi-wait/pulumi-wait/tests/sandbox"
)

const (
	// KafkaClusterID is the id of every cluster here.
	KafkaClusterID = "c2FuZGJveC1rYWZrYS0wMQ"
	// KafkaPassword is the PLAIN password of "admin", who may do anything, and of "app", who may do nothing.
	KafkaPassword = "canary-kafka"
)

// Kafka is a real Apache Kafka in KRaft mode: one broker, which is its own controller. It creates
// a topic for any client that allows it to.
type Kafka struct {
	// Address takes no login, and SecureAddress is SASL_SSL.
	Address, SecureAddress string
	// Advertised is where those two send their clients. The broker does not listen there, as if
	// that address were valid only inside a cluster.
	Advertised string
	// AdminAddress takes no login and advertises itself, so that an ordinary client can use it.
	AdminAddress      string
	ControllerAddress string
	server
}

func kafkaJars() string { return filepath.Join(sandbox.ToolsDir(), "kafka-jars") }

// NewKafka writes the broker's settings into dir, and reserves its addresses.
func NewKafka(dir string, certificates Certificates) (*Kafka, error) {
	k := &Kafka{server: server{dir: dir}}
	if _, err := os.Stat(kafkaJars()); err != nil {
		return nil, &sandbox.MissingToolError{Name: "Kafka", Group: "kafka"}
	}
	if err := reserve(&k.Address, &k.SecureAddress, &k.Advertised, &k.AdminAddress, &k.ControllerAddress); err != nil {
		return nil, err
	}
	settings := fmt.Sprintf(`
process.roles=broker,controller
node.id=1
log.dirs=data
listeners=OPEN://%[1]s,SECURE://%[2]s,ADMIN://%[4]s,CONTROLLER://%[5]s
advertised.listeners=OPEN://%[3]s,SECURE://%[3]s,ADMIN://%[4]s,CONTROLLER://%[5]s
listener.security.protocol.map=OPEN:PLAINTEXT,SECURE:SASL_SSL,ADMIN:PLAINTEXT,CONTROLLER:PLAINTEXT
inter.broker.listener.name=ADMIN
controller.listener.names=CONTROLLER
controller.quorum.voters=1@%[5]s
auto.create.topics.enable=true
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:ANONYMOUS;User:admin
ssl.keystore.type=PEM
ssl.keystore.location=identity.pem
sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512
listener.name.secure.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_admin=%[6]q user_app=%[6]q;
listener.name.secure.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
log.cleaner.dedupe.buffer.size=2097152
# A busy machine must not get the broker fenced, or its start given up.
broker.session.timeout.ms=600000
initial.broker.registration.timeout.ms=600000
broker.heartbeat.interval.ms=200
`, k.Address, k.SecureAddress, k.Advertised, k.AdminAddress, k.ControllerAddress, KafkaPassword)
	return k, k.write(map[string]string{
		"server.properties": settings,
		"identity.pem":      certificates.Key + certificates.Cert,
		// This is the part of `kafka-storage format` that a broker needs, and it saves starting a second JVM.
		"data/meta.properties": "version=1\nnode.id=1\ncluster.id=" + KafkaClusterID + "\n",
	})
}

// Start starts the broker, and waits until it has finished starting.
func (k *Kafka) Start(ctx context.Context) error {
	return k.start(ctx, k.logged("Kafka Server started"), nil, "java", "-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
		"-Djava.net.preferIPv4Stack=true", "-cp", filepath.Join(kafkaJars(), "*"), "kafka.Kafka", "server.properties")
}
