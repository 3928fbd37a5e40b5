(ns triloop.tools.remote
  "An HTTP tool: the arguments are POSTed as JSON, and a 2xx body is the result."
  (:require
   [triloop.stop :as stop]
   [triloop.support.fixtures :refer [limits]]
   [triloop.support.headers :as headers]
   [triloop.support.http :as http]
   [triloop.support.json :as json]
   [triloop.support.text :as text :refer [say]]
   [triloop.support.waits :as waits]
   [triloop.tool :as tool]))

(defn- for-the-model [tool {:keys [code message temporary?]}]
  (case code
    "timeout" (tool/timed-out tool)
    "limit" (stop/tool-error (say :tool.too_large {:limit (:tool_result_bytes limits)}))
    (stop/tool-error (say :tool.unreachable) {:temporary? temporary? :cause message})))

(defn- post [tool ca-file arguments]
  (let [options {:timeout-s (tool/timeout-s tool) :ca-file ca-file :headers (:headers tool)}
        with-body #(assoc % :body (http/read-text (:chunks %) :tool_result_bytes))]
    (http/post (:url tool) (json/encode arguments) options with-body)))

(defn- call [tool ca-file arguments]
  (let [response (stop/attempt #(post tool ca-file arguments))
        {:keys [stop status headers body]} response]
    (cond
      stop (throw (for-the-model tool stop))
      (http/ok? response) body
      :else (throw (stop/tool-error (say :tool.status {:status status :detail (text/excerpt body)})
                                    {:temporary? (waits/temporary? status)
                                     :wait-s (waits/asked-wait headers body)})))))

(defn tool [definition ca-file]
  (let [resolved (update definition :headers headers/resolved (str (:name definition) ".headers"))]
    (assoc definition :function (partial call resolved ca-file))))
