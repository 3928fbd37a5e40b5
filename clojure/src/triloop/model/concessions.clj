(ns triloop.model.concessions
  "When a server rejects something that the agent added by itself, ask again without it.

  Some servers demand their reasoning back, and others reject it. So it is with a few fields too."
  (:require
   [triloop.support.fixtures :refer [providers]]))

(def ^:private reasoning-keys (cons :thoughts (map keyword (:reasoning_keys providers))))

(defn- without-reasoning [request]
  (update request :messages (partial mapv #(apply dissoc % reasoning-keys))))

(defn- changes
  "In the form of `extra_body`. What that sets is the user's, and is never changed."
  [sent rejected {:keys [protocol extra_body]}]
  (into {} (for [[field other-name] (get-in providers [:concessions (keyword protocol)])
                 :when (and (rejected field) (contains? sent field) (not (contains? extra_body field)))]
             (cond-> {field nil} other-name (assoc (keyword other-name) (sent field))))))

(defn- concession
  "A milder request and how it differs, or nil if there is nothing to concede."
  [request rejected outline config]
  (if-let [changes (not-empty (changes (outline request) rejected config))]
    [(update request :conceded merge changes) {:changes changes}]
    (when (and (rejected :reasoning) (not= request (without-reasoning request)))
      [(without-reasoning request) {:without_reasoning true}])))

(defn wrap-concede
  "`outline` gives a request's fields as they are sent. A reply tells what was `:conceded`."
  [handler outline config emit]
  (fn [request]
    (let [{{:keys [rejected message]} :stop :as reply} (handler request)]
      (if-let [[milder how] (and rejected (concession request rejected outline config))]
        (do (emit (merge {:event "retry" :reason message :wait_ms 0} how))
            (recur milder))
        (cond-> reply (not (:stop reply)) (assoc :conceded (:conceded request)))))))
