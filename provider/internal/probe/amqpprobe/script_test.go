package amqpprobe

import (
	"encoding/binary"
	"io"
	"net"
	"slices"
)

// A script plays a broker's faults, which a real RabbitMQ (see tests/) cannot be made to show at
// will. Its steps are the answers to the client's protocol header and then to each of its methods.
type script [][]byte

var (
	start     = method(0, 10, 10, []byte{0, 9}, long(string(short("version"))+"S"+string(long("4.0.1"))), long("PLAIN"), long("en_US"))
	tune      = method(0, 10, 30, []byte{0, 10, 0, 2, 0, 0, 0, 60})
	noAnswer  = []byte{}
	opened    = method(0, 10, 41, short(""))
	channelOK = method(1, 20, 11, long(""))
	closeOK   = method(0, 10, 51)

	handshake = script{start, tune, noAnswer, opened, channelOK}
)

func queueOK(consumers byte) []byte {
	return method(1, 50, 11, short("orders"), []byte{0, 0, 0, 0, 0, 0, 0, consumers})
}

func closeConnection(code uint16, reason string) []byte {
	return method(0, 10, 50, binary.BigEndian.AppendUint16(nil, code), short(reason), make([]byte, 4))
}

func closeChannel(code uint16, reason string) []byte {
	return method(1, 20, 40, binary.BigEndian.AppendUint16(nil, code), short(reason), make([]byte, 4))
}

func short(text string) []byte { return append([]byte{byte(len(text))}, text...) }

func long(text string) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(text))), text...)
}

func method(channel, class, id byte, arguments ...[]byte) []byte {
	payload := append([]byte{0, class, 0, id}, slices.Concat(arguments...)...)
	return slices.Concat([]byte{1, 0, channel}, long(string(payload)), []byte{0xCE})
}

func (s script) then(steps ...[]byte) script { return slices.Concat(s, steps) }

// play hangs up when the client sends more than the script answers.
func (s script) play(conn net.Conn) {
	_, err := io.ReadFull(conn, make([]byte, len("AMQP0091")))
	for _, step := range s {
		if err != nil {
			return
		}
		_, _ = conn.Write(step)
		header := make([]byte, 7)
		if _, err = io.ReadFull(conn, header); err == nil {
			_, err = io.CopyN(io.Discard, conn, int64(binary.BigEndian.Uint32(header[3:]))+1)
		}
	}
}
