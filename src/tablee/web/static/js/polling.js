// Follow the table over plain HTTP where its socket hangs. Each request waits for the next push.

import { newKey } from "./requests.js";

// The server answers within 20 seconds, news or none.
const SILENCE = 30000;
// Behind several processes, each request may start afresh and so be answered at once.
const BREATH = 100;

export class Polling {
  /**
   * @param {string} address
   * @param {(news: object) => void} hear
   * @param {(status: number) => void} lose called once, with 0 if nothing answered
   */
  constructor(address, hear, lose) {
    this.address = `${address}?screen=${newKey()}`;
    this.hear = hear;
    this.lose = lose;
    this.got = 0;
    this.request = new AbortController();
  }

  stop() {
    this.request.abort();
  }

  /**
   * Replaces the waiting request. If that loses a push, `got` tells the server, which sends everything.
   * @param {string} viewpoint
   */
  async send(viewpoint) {
    this.stop();
    const request = new AbortController();
    this.request = request;
    while (!request.signal.aborted) {
      const reply = await this.next(viewpoint, request.signal);
      if (request.signal.aborted) return;
      if (typeof reply === "number") return this.lose(reply);
      if ("order" in reply) this.got += 1;
      this.hear(reply);
      await new Promise((resolve) => setTimeout(resolve, BREATH));
    }
  }

  /**
   * @param {string} body
   * @param {AbortSignal} signal
   * @returns {Promise<object | number>} the news, or the status of a failure
   */
  async next(body, signal) {
    const watchdog = setTimeout(() => signal.aborted || this.lose(0), SILENCE);
    try {
      const response = await fetch(`${this.address}&got=${this.got}`, { method: "POST", body, signal });
      return response.ok ? await response.json() : response.status;
    } catch {
      return 0;
    } finally {
      clearTimeout(watchdog);
    }
  }
}
