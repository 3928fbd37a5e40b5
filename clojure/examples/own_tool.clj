(ns own-tool
  "An agent with a tool of your own. Run: scripts/run clojure/examples/own_tool.clj"
  (:require
   [clojure.string :as str]
   [triloop.agent :as agent]
   [triloop.stop :as stop]))

(def stock {"umbrella" 12 "raincoat" 0})

(def count-stock
  {:name "count_stock"
   :description "Count how many of one product are in the shop."
   :parameters {:type "object"
                :properties {:product {:type "string" :examples ["umbrella"]}}
                :required ["product"]
                :additionalProperties false}
   :function (fn [{:keys [product]}]
               (or (stock product)
                   (throw (stop/tool-error
                            (str "The products are: " (str/join ", " (keys stock)) ".")))))})

(let [shop (agent/create {:tools []} {:tools [count-stock]})
      {:keys [answer error stop]} (:result (agent/ask shop "Are there any umbrellas left?"))]
  (println (or answer error stop)))
