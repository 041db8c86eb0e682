// One WebTransport session with a server, which is known by its certificate's hash.

/** @import { Bytes, WireNews } from "./messages.js" */

const ANSWER_MS = 4000;
/** The last messages have this long to arrive. */
const FAREWELL_MS = 500;

const ignore = () => {};

export class Wire {
  /** @type {WebTransport | undefined} */
  #session;
  /** @type {WritableStreamDefaultWriter<Bytes> | undefined} */
  #datagrams;
  /** Messages wait in it until there is a stream. */
  #outgoing = new TransformStream();
  #messages = this.#outgoing.writable.getWriter();

  /**
   * @param {string} url
   * @param {Bytes} fingerprint
   * @param {(news: WireNews) => void} report
   */
  constructor(url, fingerprint, report) {
    const timer = setTimeout(() => report({ kind: "unreached" }), ANSWER_MS);
    this.#open(url, fingerprint, report)
      .finally(() => clearTimeout(timer))
      .then(
        (incoming) =>
          read(incoming, (bytes) => report({ kind: "stream", bytes })).then(() => report({ kind: "closed" })),
        () => report({ kind: "unreached" }),
      );
  }

  /**
   * @param {string} url
   * @param {Bytes} fingerprint
   * @param {(news: WireNews) => void} report
   */
  async #open(url, fingerprint, report) {
    const session = new WebTransport(url, { serverCertificateHashes: [{ algorithm: "sha-256", value: fingerprint }] });
    this.#session = session;
    session.closed.catch(ignore);
    await session.ready;
    const stream = await session.createBidirectionalStream();
    this.#outgoing.readable.pipeTo(stream.writable).catch(ignore);
    // The usual queue holds one, and drops the rest of what comes during a frame.
    session.datagrams.incomingHighWaterMark = 64;
    // The standard has replaced `writable`, and some browsers have only the one or the other.
    this.#datagrams = (session.datagrams.createWritable?.() ?? session.datagrams.writable).getWriter();
    read(session.datagrams.readable, (bytes) => report({ kind: "datagram", bytes }));
    return stream.readable;
  }

  /**
   * A wire that has broken says so where it is read.
   * @param {Bytes} bytes
   * @param {boolean} isDatagram
   */
  send(bytes, isDatagram) {
    (isDatagram ? this.#datagrams : this.#messages)?.write(bytes).catch(ignore);
  }

  hangUp() {
    this.#messages.close().catch(ignore);
    setTimeout(() => this.#session?.close(), FAREWELL_MS);
  }
}

/**
 * Returns when the stream ends, however it does.
 * @param {ReadableStream<Bytes>} stream
 * @param {(bytes: Bytes) => void} write
 */
function read(stream, write) {
  return stream.pipeTo(new WritableStream({ write })).catch(ignore);
}
