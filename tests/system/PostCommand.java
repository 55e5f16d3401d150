import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Asks a server for /healthz and posts a command three ways, with HttpClient's defaults. Prints each answer. */
public class PostCommand {
    public static void main(String[] arguments) throws Exception {
        URI commands = URI.create(arguments[0] + "/api/commands");
        byte[] body = arguments[1].getBytes();
        HttpRequest.BodyPublisher sized = HttpRequest.BodyPublishers.ofByteArray(body);
        HttpRequest.BodyPublisher chunked = HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body));
        HttpRequest.Builder[] requests = {
            HttpRequest.newBuilder(URI.create(arguments[0] + "/healthz")),
            HttpRequest.newBuilder(commands).POST(sized),
            HttpRequest.newBuilder(commands).POST(chunked),
            HttpRequest.newBuilder(commands).POST(sized).expectContinue(true),
        };
        HttpClient client = HttpClient.newHttpClient();
        for (HttpRequest.Builder request : requests) {
            HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            System.out.print(response.statusCode() + " " + response.body());
        }
    }
}
