// The player's files, in IndexedDB. Each tab has them all in memory, so only one tab at a time may have the store.

/** @import { Piece } from "./messages.js" */

const DATABASE = "fachoda";
const PIECES = "pieces";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Opening a later version makes every other tab let go, and waits for their last writes. Unlike a Web Lock, that works
 * on plain http too.
 * @param {number | undefined} version
 * @param {() => void} onBlocked
 */
function openVersion(version, onBlocked) {
  const request = indexedDB.open(DATABASE, version);
  request.onblocked = onBlocked;
  request.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion === 0) request.result.createObjectStore(PIECES, { keyPath: ["path", "offset"] });
  };
  return resultOf(request);
}

export class Store {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** It may write for the last time. */
  onTakenOver = () => location.reload();

  /**
   * If the browser refuses, the game goes on, and each write fails.
   * @param {() => void} onBlocked
   */
  static async open(onBlocked) {
    const store = new Store();
    try {
      const present = await openVersion(undefined, onBlocked);
      present.close();
      // A full disk may refuse even a new version, and what is stored must still be reached.
      const database = await openVersion(present.version + 1, onBlocked).catch(() => openVersion(undefined, onBlocked));
      database.onversionchange = () => {
        store.onTakenOver();
        database.close();
      };
      store.#database = database;
    } catch (error) {
      console.warn("Nothing can be stored:", error);
    }
    return store;
  }

  /**
   * If this fails the game must not start, or it would write over what it has not seen.
   * @returns {Promise<Piece[]>}
   */
  async readAll() {
    return this.#database ? resultOf(this.#database.transaction(PIECES).objectStore(PIECES).getAll()) : [];
  }

  /**
   * @param {string[]} removed
   * @param {Piece[]} pieces
   * @returns {Promise<void>}
   */
  write(removed, pieces) {
    return new Promise((resolve, reject) => {
      if (!this.#database) throw new Error("there is no database");
      const transaction = this.#database.transaction(PIECES, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      const stored = transaction.objectStore(PIECES);
      const replaced = pieces.filter((piece) => piece.offset === 0).map((piece) => piece.path);
      for (const path of [...removed, ...replaced]) stored.delete(IDBKeyRange.bound([path, 0], [path, Infinity]));
      for (const piece of pieces) stored.put(piece);
      // The page may be closing, and would not wait for the usual commit.
      transaction.commit();
    });
  }
}
