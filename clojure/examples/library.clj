(ns library
  "The six tasks of docs/library.md. Run: scripts/run clojure/examples/library.clj"
  (:require
   [cheshire.core :as json]
   [triloop.agent :as agent]
   [triloop.stop :as stop]))

(def orders {1 "shipped" 2 "packed"})

(def find-order
  {:name "find_order"
   :description "Look up the status of one order."
   :parameters {:type "object"
                :properties {:number {:type "integer" :description "As printed on the receipt."}}
                :required ["number"]}
   :function (fn [{:keys [number]}]
               (or (orders number)
                   (throw (stop/tool-error "There is no such order. Ask the customer for the number."))))})

(defn own-tool []
  (let [support (agent/create {:tools []} {:tools [find-order]})
        {:keys [stop answer]} (:result (agent/ask support "Where is order 1?"))]
    (println stop answer)))

(defn history []
  (let [support (agent/create {:tools []})
        row (-> (agent/ask support "I am Ann.") agent/messages json/generate-string)
        restored (agent/with-messages support (json/parse-string row))]
    (println (count (agent/messages (agent/ask support restored "Who am I?"))) "messages")))

(defn events []
  (let [show (fn [{:keys [event text]}]
               (when (= event "text") (print text) (flush)))]
    (agent/ask (agent/create {:tools [] :stream true} {:emit show}) "Hello!")
    (println)))

(defn cancel []
  (let [search {:name "search_archive"
                :description "Search the archive, slowly."
                :parameters {:type "object" :properties {}}
                :function (fn [_] (Thread/sleep 60000))}
        support (agent/create {:tools []} {:tools [search]})
        cancelled? (atom false)
        turn (future (agent/ask support (:conversation support) "Find my first order."
                                {:cancel cancelled?}))]
    (Thread/sleep 1000)
    (reset! cancelled? true)
    (println (:content (peek (agent/messages @turn))))))

(defn pause []
  (let [refund (assoc find-order
                      :name "refund" :description "Refund one order." :function (constantly "refunded"))
        support (agent/create {:tools [] :needs_approval ["refund"] :on_approval "pause"}
                              {:tools [refund]})
        paused (agent/ask support "Refund order 1.")
        {:keys [stop pending]} (:result paused)]
    (println stop (:name (first pending)))

    ;; Later, and perhaps in another process.
    (let [restored (agent/with-messages support (agent/messages paused))
          decisions (zipmap (map :id (agent/pending restored)) (repeat true))]
      (println (:answer (:result (agent/resume support restored decisions)))))))

(defn mcp []
  (let [clock {:command "python3" :args ["python/examples/clock_server.py"]}
        support (agent/create {:tools [] :mcp_servers {:clock clock}})]
    (println (:answer (:result (agent/ask support "What time is it?"))))))

(own-tool)
(history)
(events)
(cancel)
(pause)
(mcp)
(shutdown-agents)
