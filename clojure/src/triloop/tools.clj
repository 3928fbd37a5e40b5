(ns triloop.tools
  "The `run` seam: one call in, text for the model out, whatever goes wrong."
  (:require
   [clojure.string :as str]
   [triloop.arguments :as arguments]
   [triloop.fixtures :refer [limits]]
   [triloop.json :as json]
   [triloop.stop :as stop]
   [triloop.text :as text :refer [say]]))

(defn- permit [tool offered config call last-step?]
  (when-let [refusal (cond
                       (and last-step? (not (:ends tool))) (say :tool.not_run)
                       (= "none" (:tool_choice config)) (say :tool.turned_off)
                       (nil? tool) (say :tool.unknown {:name (text/excerpt (:name call))
                                                       :tools (str/join ", " (map :name offered))}))]
    (throw (stop/tool-error refusal))))

(defn- outcome [tool config {:keys [stop text]}]
  (cond
    stop (let [message (text/cut (text/well-formed (:message stop)) (:tool_error_chars limits))]
           {:text (json/encode {:error message}) :failed? true})
    (:ends tool) {:text (say :tool.done) :stop {:reason (:ends tool) :answer text}}
    :else {:text (text/cut text (:tool_result_chars config))}))

(defn runner
  "Makes `run` from `execute`, which takes a `:tool` and its checked `:arguments`."
  [execute offered config emit]
  (fn [call last-step?]
    (let [tool (first (filter #(= (:name call) (:name %)) offered))
          result (stop/attempt
                   (fn []
                     (permit tool offered config call last-step?)
                     (execute {:tool tool
                               :arguments (arguments/checked (:parameters tool) (:arguments call))})))]
      (when-let [cause (get-in result [:stop :cause])]
        (emit {:event "fault" :name (:name call) :detail cause}))
      (outcome tool config result))))
