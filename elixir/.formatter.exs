[inputs: ["{mix,.formatter}.exs", "{lib,adapters,test,examples}/**/*.{ex,exs}"]]
