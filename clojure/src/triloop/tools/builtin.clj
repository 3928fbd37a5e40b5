(ns triloop.tools.builtin
  "The tools that a config can name. Their definitions are shared data."
  (:require
   [clojure.string :as str]
   [triloop.stop :as stop]
   [triloop.support.fixtures :as fixtures]
   [triloop.support.text :as text :refer [say]]
   [triloop.tools.calculator :as calculator]))

(def definitions (update-keys (fixtures/read-json "tools") name))

(def ^:private samples (fixtures/read-json "sample_data"))

(defn- look-up [table k arguments]
  (let [wanted (text/lower (text/trim (arguments k)))
        match? (fn [row] (some #(= wanted (text/lower %)) (:names row)))
        title (comp first :names)]
    (if-let [row (first (filter match? (samples table)))]
      (assoc (:facts row) k (title row) :note (:note samples))
      (throw (stop/tool-error (say :tool.not_found
                                   {:name (text/excerpt (arguments k))
                                    :known (str/join ", " (map title (samples table)))}))))))

(defn- last-words [words]
  (if (text/blank? words)
    (throw (stop/tool-error (say :tool.blank)))
    words))

(defn- checklist [{:keys [steps]}]
  (str/join "\n" (conj (mapv #(str (if (:done %) "[x] " "[ ] ") (:step %)) steps)
                       (say :tool.plan {:left (count (remove :done steps))}))))

(def ^:private functions
  {"get_current_weather" (partial look-up :weather :city)
   "get_product_price" (partial look-up :products :product_id)
   "calculator" (comp calculator/calculate :expression)
   "plan" checklist
   "finish" (comp last-words :answer)
   "handoff" (comp last-words :reason)})

(defn tool [tool-name remember]
  (assoc (definitions tool-name)
         :name tool-name
         :function (if (= "remember" tool-name) remember (functions tool-name))))
