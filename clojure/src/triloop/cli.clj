(ns triloop.cli
  "Where the launcher starts the JVM."
  (:require
   [triloop.cli.command :as command])
  (:gen-class))

(defn -main [& words]
  (System/exit (command/exit-status words)))
