(ns triloop.model.retry
  "Try again after a temporary failure. It wraps both requests and tools."
  (:require
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.text :refer [say]]))

(defn wait-ms
  "How long to wait before one more attempt, after `retries` of them. `luck` is from 0 to 1."
  [config failure retries luck]
  (let [backoff (min (:backoff_s limits) (* (:retry_base_s config) (Math/pow 2 retries)))]
    (long (Math/ceil (* 1000.0 (max (:wait-s failure 0) (* backoff (- 1 (/ luck 4)))))))))

(defn- too-long [{:keys [message wait-s]}]
  (say :error.long_wait {:message message
                         :seconds (long (Math/ceil (double wait-s)))
                         :limit (:retry_after_s limits)}))

(defn wrap-retry [handler config emit]
  (fn [request]
    (loop [retries 0
           wasted nil]
      (let [{failure :stop :as response} (update (handler request) :usage #(merge-with + % wasted))]
        (cond
          (or (not (:temporary? failure)) (= retries (:retries config)))
          response

          (> (:wait-s failure 0) (:retry_after_s limits))
          (assoc-in response [:stop :message] (too-long failure))

          :else
          (let [wait (wait-ms config failure retries (rand))]
            (emit {:event "retry" :reason (:message failure) :wait_ms wait})
            (Thread/sleep (long wait))
            (recur (inc retries) (:usage response))))))))
