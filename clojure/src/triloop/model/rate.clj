(ns triloop.model.rate
  "A token bucket on requests, shared by every conversation with the same server and rate.")

(def ^:private buckets (atom {}))

(defn- take-token
  "Takes a token, on credit if there is none."
  [{:keys [tokens at]} per-ms burst]
  (let [now (/ (System/nanoTime) 1e6)]
    {:tokens (dec (if at (min burst (+ tokens (* (- now at) per-ms))) burst))
     :at now}))

(defn wrap-rate-limit [handler {:keys [base_url requests_per_minute request_burst]}]
  (fn [request]
    (when-let [per-ms (some-> requests_per_minute (/ 60000.0))]
      (let [bucket [base_url per-ms request_burst]
            taken (swap! buckets update bucket take-token per-ms request_burst)
            tokens (get-in taken [bucket :tokens])]
        (Thread/sleep (long (Math/ceil (max 0.0 (/ (- tokens) per-ms)))))))
    (handler request)))
