module gridgames

go 1.22
