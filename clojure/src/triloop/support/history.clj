(ns triloop.support.history
  "Is a list of messages one that a server accepts? For histories that the agent did not make."
  (:require
   [triloop.support.json :as json :refer [as-string]]
   [triloop.support.text :as text]))

(defn- call-ids [message]
  (map :id (json/as-objects (:tool_calls message))))

(defn- call? [{:keys [id function] :as call}]
  (and (= "function" (:type call))
       (seq (as-string id))
       (re-matches #"[A-Za-z0-9_-]{1,64}" (as-string (:name function)))
       (map? (json/decode-or-nil (as-string (:arguments function))))))

(defn- stands-alone? [{:keys [role content] calls :tool_calls :as message}]
  (if (contains? message :tool_calls)
    (and (= "assistant" role)
         (or (nil? content) (string? content))
         (sequential? calls)
         (seq calls)
         (= (count calls) (count (set (call-ids message))))
         (every? call? calls))
    (and (#{"user" "assistant"} role)
         (not (text/blank? (as-string content))))))

(defn- answers? [{:keys [role tool_call_id content]} id]
  (and (= "tool" role) (= id tool_call_id) (string? content)))

(defn first-fault
  "The index of the first message that is out of place or malformed."
  [messages]
  (loop [index 0
         [message :as messages] (map json/as-object messages)
         waiting nil]
    (cond
      (empty? messages) (when waiting (dec index))
      (not (if waiting (answers? message (first waiting)) (stands-alone? message))) index
      :else (recur (inc index)
                   (rest messages)
                   (if waiting (next waiting) (seq (call-ids message)))))))
